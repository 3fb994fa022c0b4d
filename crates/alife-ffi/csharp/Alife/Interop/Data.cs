using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Text;

namespace Alife
{
    /// <summary>A struct of alife_data.h, which the library owns. Each method copies out the field at an offset.</summary>
    internal readonly unsafe struct Data
    {
        private readonly byte* start;

        internal Data(byte* start) => this.start = start;

        internal static Exception Unknown(string name) =>
            new NotSupportedException($"`{name}` is newer than this assembly; use the library from the same package");

        internal bool Has(int at) => Whole(at) != 0;

        internal Data At(int at) => new Data(*(byte**)(start + at));

        internal bool Bool(int at) => *(uint*)(start + at) != 0;

        internal ulong Whole(int at) => *(ulong*)(start + at);

        internal double Number(int at) => *(double*)(start + at);

        internal string Text(int at) => NameCache.Read(At(at).start);

        internal Entity Entity(int at) => *(Entity*)(start + at);

        internal Place Place(int at) => *(Place*)(start + at);

        internal Velocity Velocity(int at) => new Velocity(Number(at), Number(at + 8), Number(at + 16));

        internal byte[] Bytes(int at) => new ReadOnlySpan<byte>(At(at).start, (int)Whole(at + 8)).ToArray();

        internal T[] List<T>(int at, int step, Func<Data, T> read)
        {
            int count = (int)Whole(at + 8);
            T[] items = count == 0 ? Array.Empty<T>() : new T[count];
            for (int index = 0; index < count; index++)
            {
                items[index] = read(At(at).Item(index, step));
            }
            return items;
        }

        internal IReadOnlyDictionary<string, T> Table<T>(int at, int step, Func<Data, T> read)
        {
            int count = (int)Whole(at + 16);
            if (count == 0)
            {
                return Empty<T>.Table;
            }
            var table = new Dictionary<string, T>(count);
            for (int index = 0; index < count; index++)
            {
                table[At(at).Text(index * 8)] = read(At(at + 8).Item(index, step));
            }
            return table;
        }

        internal object? Any(int at) => Has(at) ? Plain((AlifeValue*)At(at).start) : null;

        private Data Item(int index, int step) => new Data(start + (index * step));

        private static object? Plain(AlifeValue* value)
        {
            int count = (int)value->Count;
            switch (value->Kind)
            {
                case AlifeValueKind.Bool:
                    return value->Number != 0;
                case AlifeValueKind.Number:
                    return value->Number;
                case AlifeValueKind.Text:
                    return Encoding.UTF8.GetString(value->Text, count);
                case AlifeValueKind.List:
                    var list = new List<object?>(count);
                    for (int index = 0; index < count; index++)
                    {
                        list.Add(Plain(value->Items[index]));
                    }
                    return list;
                case AlifeValueKind.Table:
                    var table = new Dictionary<string, object?>(count);
                    for (int index = 0; index < count; index++)
                    {
                        table[NameCache.Read(value->Names[index])] = Plain(value->Items[index]);
                    }
                    return table;
                default:
                    return null;
            }
        }

        private static class Empty<T>
        {
            internal static readonly IReadOnlyDictionary<string, T> Table =
                new ReadOnlyDictionary<string, T>(new Dictionary<string, T>());
        }
    }
}
