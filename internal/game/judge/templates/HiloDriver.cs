using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.ExceptionServices;

/// <summary>Calls a C# solution. The arguments are the full name of its method, and the values of n.</summary>
internal static class HiloDriver
{
    private const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    public static void Serve(string[] args)
    {
        MethodInfo method = typeof(HiloDriver).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(Any | BindingFlags.DeclaredOnly))
            .Last(candidate => IsNamed(candidate, args[0]) && TakesOneValue(candidate));
        var answers = new StreamWriter(Console.OpenStandardOutput());
        Console.SetOut(answers);
        foreach (string n in args.Skip(1))
        {
            string answer = Convert.ToString(Call(method, n), CultureInfo.InvariantCulture);
            answers.WriteLine("<hilo-answer>" + answer + "</hilo-answer>");
            answers.Flush();
        }
    }

    /// <summary>Compares the names of a method and its classes, whichever namespace those are in.</summary>
    private static bool IsNamed(MethodInfo method, string name)
    {
        string full = "." + method.DeclaringType.FullName.Replace('+', '.') + "." + method.Name;
        return full.EndsWith("." + name, StringComparison.Ordinal);
    }

    private static bool TakesOneValue(MethodInfo method)
    {
        ParameterInfo[] parameters = method.GetParameters();
        return parameters.Length > 0 && parameters.Skip(1).All(parameter => parameter.IsOptional);
    }

    private static object Call(MethodInfo method, string n)
    {
        ParameterInfo[] parameters = method.GetParameters();
        object[] arguments = parameters.Select(parameter => parameter.DefaultValue).ToArray();
        arguments[0] = Convert.ChangeType(n, parameters[0].ParameterType, CultureInfo.InvariantCulture);
        try
        {
            object target = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            return method.Invoke(target, arguments);
        }
        catch (TargetInvocationException wrapped)
        {
            ExceptionDispatchInfo.Capture(wrapped.InnerException).Throw();
            throw;
        }
    }
}
