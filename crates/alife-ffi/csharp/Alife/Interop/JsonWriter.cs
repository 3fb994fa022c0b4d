using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Alife
{
    /// <summary>A value that has a spelling in the protocol.</summary>
    internal interface IJson
    {
        void Write(JsonWriter json);
    }

    /// <summary>Spells commands and questions. .NET Standard and Unity share no JSON library.</summary>
    internal sealed class JsonWriter
    {
        /// <summary>The library reads no deeper, and a value that holds itself would never end.</summary>
        private const int MostLevels = 120;

        private readonly StringBuilder text = new StringBuilder();
        private readonly Stack<string> closings = new Stack<string>();

        internal static string ToText(object? value) => new JsonWriter().Write(value).ToString();

        public override string ToString() => text.ToString();

        internal JsonWriter Begin() => Open("{", "}");

        internal JsonWriter BeginCase(string name)
        {
            text.Append('{');
            return Quote(name).Open(":{", "}}");
        }

        internal JsonWriter End()
        {
            text.Append(closings.Pop());
            return this;
        }

        /// <summary>A field with no value is left out, so that it takes its default.</summary>
        internal JsonWriter Field(string name, object? value) => value is null or Place { IsMissing: true } ? this : Entry(name, value);

        internal JsonWriter Write(object? value)
        {
            switch (value)
            {
                case null:
                    return Plain("null");
                case IJson own:
                    own.Write(this);
                    return this;
                case string words:
                    return Quote(words);
                case bool isOn:
                    return Plain(isOn ? "true" : "false");
                case Enum word:
                    return Quote(KebabCase(word.ToString()));
                case double or float or decimal:
                    return Number(Convert.ToDouble(value, CultureInfo.InvariantCulture));
                case sbyte or byte or short or ushort or int or uint or long or ulong:
                    return Plain(((IFormattable)value).ToString(null, CultureInfo.InvariantCulture));
                case byte[] bytes when Encoding.UTF8.GetBytes(Encoding.UTF8.GetString(bytes)).SequenceEqual(bytes):
                    return Quote(Encoding.UTF8.GetString(bytes));
                case IDictionary table:
                    Begin();
                    foreach (DictionaryEntry entry in table)
                    {
                        Entry(entry.Key as string ?? throw new ArgumentException("the keys of a table must be strings"), entry.Value);
                    }
                    return End();
                case IEnumerable items:
                    Open("[", "]");
                    foreach (object? item in items)
                    {
                        Separate().Write(item);
                    }
                    return End();
                default:
                    throw new ArgumentException($"alife takes numbers, strings, lists, dictionaries and its own types, and not a {value.GetType()}");
            }
        }

        private static string KebabCase(string name) =>
            string.Concat(name.Select(letter => (char.IsUpper(letter) ? "-" : "") + char.ToLowerInvariant(letter))).TrimStart('-');

        private JsonWriter Number(double number) => number switch
        {
            double.PositiveInfinity => Quote("forever"),
            double.NegativeInfinity or double.NaN => throw new ArgumentException($"alife cannot take the number {number}"),
            // Mono's shorter forms do not always give the same number back.
            _ => Plain(number.ToString("G17", CultureInfo.InvariantCulture)),
        };

        private JsonWriter Entry(string name, object? value) => Separate().Quote(name).Plain(":").Write(value);

        private JsonWriter Separate() => text[^1] is '{' or '[' ? this : Plain(",");

        private JsonWriter Open(string opening, string closing)
        {
            if (closings.Count == MostLevels)
            {
                throw new ArgumentException($"a value is nested over {MostLevels} deep, or holds itself");
            }
            closings.Push(closing);
            return Plain(opening);
        }

        private JsonWriter Plain(string part)
        {
            text.Append(part);
            return this;
        }

        private JsonWriter Quote(string words)
        {
            text.Append('"');
            foreach (char letter in words)
            {
                if (letter is < ' ' or '"' or '\\')
                {
                    text.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    text.Append(letter);
                }
            }
            return Plain("\"");
        }
    }
}
