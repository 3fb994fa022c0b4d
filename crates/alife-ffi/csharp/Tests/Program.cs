using System;
using System.Linq;
using System.Reflection;

namespace Alife.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests, or with an argument the conformance script.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length == 1)
            {
                Conformance.Replay(arguments[0]);
                return 0;
            }
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int failures = tests.Count(Fails);
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Fails(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return false;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return true;
            }
        }
    }
}
