using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace Alife.Tests
{
    /// <summary>Takes the steps of the conformance script. Each result is read into its C# type and written out again.</summary>
    internal static class Conformance
    {
        private static World world = null!;
        private static byte[] save = Array.Empty<byte>();

        internal static void Replay(string path)
        {
            byte[] steps = File.ReadAllBytes(path);
            using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            for (int at = 0; at < steps.Length;)
            {
                int start = Array.IndexOf(steps, (byte)'\n', at) + 1;
                string[] head = Encoding.UTF8.GetString(steps, at, start - at).Split(' ');
                int length = int.Parse(head[1], CultureInfo.InvariantCulture);
                output.WriteLine(JsonWriter.ToText(Attempt(head[0], Encoding.UTF8.GetString(steps, start, length))));
                at = start + length + 1;
            }
        }

        private static object Attempt(string action, string input)
        {
            try
            {
                return Take(action, input);
            }
            catch (AlifeException refusal)
            {
                return new Dictionary<string, object?> { ["error"] = refusal.Message };
            }
        }

        private static object Take(string action, string input)
        {
            var polled = new List<object>();
            switch (action)
            {
                case "create":
                    world?.Dispose();
                    world = new World(new WorldDefinition(input, Convention.ZUpLeftHandedCentimetres) { Origin = new Place(-150000, 150000, 300) });
                    return true;
                case "command":
                    return world.Apply(input);
                case "ask":
                    return new Dictionary<string, object?> { [input.Split('"')[1]] = world.Ask(input) };
                case "requests":
                    while (world.PollRequest(out _))
                    {
                        polled.Add(Protocol.ReadRequest(world.PolledRequest()));
                    }
                    return polled;
                case "events":
                    RaiseToOwnListeners(polled);
                    return polled;
                case "save":
                    save = world.Save();
                    return true;
                default:
                    return world.Load(save, new LoadOptions { Resume = true }).Resumed;
            }
        }

        /// <summary>Listens to each event by its own name, so that one which reaches the wrong listener or none is missed.</summary>
        private static void RaiseToOwnListeners(List<object> heard)
        {
            var undo = new List<Action>();
            foreach (System.Reflection.EventInfo known in typeof(WorldEvents).GetEvents())
            {
                Type holds = known.EventHandlerType!.GenericTypeArguments[0];
                if (holds != typeof(IEvent))
                {
                    object listener = Activator.CreateInstance(typeof(Listener<>).MakeGenericType(holds), heard)!;
                    var hear = Delegate.CreateDelegate(known.EventHandlerType, listener, nameof(Listener<int>.Hear));
                    known.AddEventHandler(world.Events, hear);
                    undo.Add(() => known.RemoveEventHandler(world.Events, hear));
                }
            }
            world.RaiseEvents();
            undo.ForEach(step => step());
        }

        private sealed class Listener<T> where T : struct
        {
            private readonly List<object> heard;

            public Listener(List<object> heard) => this.heard = heard;

            public void Hear(T happened) => heard.Add(happened);
        }
    }
}
