import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Calls a Java solution. The arguments are the full name of its method, and the values of n.
 * Without any, it starts a program on the real stdin.
 */
final class HiloDriver {
  private static final int MAX_OUTPUT = 1 << 16;

  private HiloDriver() {}

  public static void main(String[] args) throws Throwable {
    int dot = args[0].lastIndexOf('.');
    // Java names a class that is not declared after its file.
    String className = dot < 0 ? "hilo_solution" : args[0].substring(0, dot).replace('.', '$');
    String name = args[0].substring(dot + 1);
    try {
      if (args.length == 1) {
        invoke(Class.forName(className), name, new String[0]);
      } else {
        serve(className, name, args);
      }
    } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
      throw wrapped.getCause();
    }
  }

  private static void serve(String className, String name, String[] args) throws Exception {
    PrintStream answers = System.out;
    System.setOut(new PrintStream(new BufferedOutputStream(answers, MAX_OUTPUT)));
    for (int i = 1; i < args.length; i++) {
      int n = Integer.parseInt(args[i]);
      Object answer =
          name.equals("main") ? runProgram(className, n) : invoke(Class.forName(className), name, n);
      answers.println("<hilo-answer>" + answer + "</hilo-answer>");
    }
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
      boolean takesNothing = name.equals("main") && method.getParameterCount() == 0;
      if (method.getName().equals(name) && (takesNothing || method.getParameterCount() == 1)) {
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Object target = isStatic ? null : create(owner);
        return takesNothing ? method.invoke(target) : method.invoke(target, argument);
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
