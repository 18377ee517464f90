import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;

/** Calls a Java solution. The arguments are its class, its method, and the values of n. */
final class HiloDriver {
  private static final int MAX_OUTPUT = 1 << 16;

  private HiloDriver() {}

  public static void main(String[] args) throws Throwable {
    PrintStream answers = System.out;
    for (int i = 2; i < args.length; i++) {
      int n = Integer.parseInt(args[i]);
      try {
        Object answer = args[1].equals("main") ? runProgram(args[0], n) : call(args[0], args[1], n);
        answers.println("<hilo-answer>" + answer + "</hilo-answer>");
      } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
        throw wrapped.getCause();
      }
    }
  }

  /** Returns what a method returns for n, and drops what it prints. */
  private static Object call(String className, String name, int n) throws Exception {
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    return invoke(Class.forName(className), name, n);
  }

  /** Returns what a program prints for n. Its classes are loaded anew, so it keeps no state. */
  private static String runProgram(String className, int n) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream() {
      @Override
      public synchronized void write(byte[] bytes, int start, int length) {
        super.write(bytes, start, Math.max(0, Math.min(length, MAX_OUTPUT - size())));
      }
    };
    System.setIn(new ByteArrayInputStream((n + "\n").getBytes()));
    System.setOut(new PrintStream(output));
    URL[] here = {new File(".").toURI().toURL()};
    try (URLClassLoader loader = new URLClassLoader(here, ClassLoader.getPlatformClassLoader())) {
      invoke(loader.loadClass(className), "main", new String[0]);
    }
    System.out.flush();
    return output.toString();
  }

  private static Object invoke(Class<?> owner, String name, Object argument) throws Exception {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == 1) {
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return method.invoke(isStatic ? null : create(owner), argument);
      }
    }
    throw new NoSuchMethodException(owner.getName() + "." + name);
  }

  /** Makes an object. That of an inner class needs one of the class around it. */
  private static Object create(Class<?> type) throws Exception {
    Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
    Constructor<?> constructor =
        outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
    constructor.setAccessible(true);
    return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
  }
}
