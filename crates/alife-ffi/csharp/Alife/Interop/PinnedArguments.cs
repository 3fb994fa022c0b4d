using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Alife
{
    /// <summary>Holds the text and the arrays of one call still, until it is disposed of.</summary>
    internal sealed unsafe class PinnedArguments : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        internal T* Array<T>(T[]? items) where T : unmanaged
        {
            if (items == null || items.Length == 0)
            {
                return null;
            }
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            pins.Add(pin);
            return (T*)pin.AddrOfPinnedObject();
        }

        internal byte* Text(string? text)
        {
            if (text != null && text.Contains('\0'))
            {
                throw new ArgumentException("text for alife cannot hold a zero character");
            }
            return text == null ? null : Array(Encoding.UTF8.GetBytes(text + "\0"));
        }

        internal AlifePair* Pairs(IEnumerable<KeyValuePair<string, string>> pairs) =>
            Array(pairs.Select(pair => new AlifePair { Key = Text(pair.Key), Value = Text(pair.Value) }).ToArray());

        public void Dispose()
        {
            pins.ForEach(pin => pin.Free());
            pins.Clear();
        }
    }
}
