using System;
using System.Collections.Generic;
using System.Text;

namespace Alife
{
    /// <summary>Gives the same string for the same short text, so that reading a name makes no garbage.</summary>
    internal static unsafe class NameCache
    {
        private const int LongestName = 64;
        private const int MostNames = 4096;

        [ThreadStatic]
        private static Dictionary<ulong, (byte[] Bytes, string Text)>? known;

        internal static string Read(byte* text)
        {
            // The hash is FNV-1a.
            ulong hash = 14695981039346656037;
            int length = 0;
            for (; text != null && text[length] != 0; length++)
            {
                if (length == LongestName)
                {
                    return Native.Text(text);
                }
                hash = unchecked((hash ^ text[length]) * 1099511628211);
            }
            var bytes = new ReadOnlySpan<byte>(text, length);
            known ??= new Dictionary<ulong, (byte[], string)>();
            if (known.TryGetValue(hash, out var name) && bytes.SequenceEqual(name.Bytes))
            {
                return name.Text;
            }
            // Keys and hashes come through here too, and there is no end to those.
            if (known.Count == MostNames)
            {
                known.Clear();
            }
            known[hash] = name = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
            return name.Text;
        }
    }
}
