using System;
using System.Collections.Generic;

namespace Alife.Tests
{
    internal static class Expect
    {
        internal static void True(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"expected that {what}");
            }
        }

        internal static void Equal<T>(T expected, T found) =>
            True(EqualityComparer<T>.Default.Equals(expected, found), $"{found} is {expected}");

        internal static void Near(double expected, double found, double margin) =>
            True(Math.Abs(expected - found) <= margin, $"{found} is within {margin} of {expected}");

        internal static T Throws<T>(Action action, string part) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                True(thrown.Message.Contains(part, StringComparison.Ordinal), $"`{thrown.Message}` says `{part}`");
                return thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }
    }
}
