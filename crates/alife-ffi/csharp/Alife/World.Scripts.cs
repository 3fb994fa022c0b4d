using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Alife
{
    public sealed unsafe partial class World
    {
        private readonly Dictionary<string, Script> scripts = new Dictionary<string, Script>();

        /// <summary>
        /// Adds a behaviour. It acts at the same ticks in every run, and its <see cref="ScriptTurn.State"/> is in the save.
        /// Add the same behaviours, in the same order, before a load.
        /// </summary>
        public void AddBehaviour(ScriptDefinition definition, Action<ScriptTurn> tick)
        {
            Apply(new CommandAddScript { Script = definition });
            scripts[definition.Name] = new Script(tick);
        }

        /// <summary>Adds an activator. In each second it gives all that it wants real, and what it leaves out is released.</summary>
        public void AddActivator(string name, Func<ScriptTurn, IEnumerable<Entity>> claim) =>
            AddBehaviour(
                new ScriptDefinition { Name = name, Every = 1, OnHostClock = true },
                turn => turn.Claims = claim(turn).Select(entity => new ScriptClaim { Entity = entity }).ToArray());

        /// <summary>A script's exception is thrown once the frame has ended, so that the world can go on.</summary>
        private void RunScripts()
        {
            ScriptException? failure = null;
            while (DueScript() is string name && scripts.TryGetValue(name, out Script script))
            {
                try
                {
                    var turn = new ScriptTurn(GetTurn()!.Value);
                    script.Tick(turn);
                    Apply(new CommandEndTurn { Result = turn.ToResult() });
                    script.LastWakeIn = turn.WakeIn;
                }
                catch (Exception cause)
                {
                    failure ??= new ScriptException(name, cause);
                    // A script that sets its own times would otherwise never run again.
                    Apply(new CommandEndTurn { Result = new TurnResult { WakeIn = script.LastWakeIn } });
                }
            }
            if (failure != null)
            {
                throw failure;
            }
        }

        private string? DueScript()
        {
            uint isDue;
            byte* name;
            Check(Native.alife_script_due(handle, &isDue, &name));
            return isDue == 0 ? null : NameCache.Read(name);
        }

        private sealed class Script
        {
            internal Script(Action<ScriptTurn> tick) => Tick = tick;

            internal Action<ScriptTurn> Tick { get; }

            internal double? LastWakeIn { get; set; }
        }
    }

    /// <summary>What a behaviour is told, and where it leaves what it wants. The world stands still meanwhile.</summary>
    public sealed class ScriptTurn
    {
        private readonly Turn told;
        private readonly List<Message> emitted = new List<Message>();
        private readonly List<ScriptErrand> errands = new List<ScriptErrand>();

        internal ScriptTurn(Turn told)
        {
            this.told = told;
            State = told.State as Dictionary<string, object?> ?? new Dictionary<string, object?>();
        }

        /// <summary>The world's time, in seconds.</summary>
        public double Time => told.Time;

        /// <summary>Whether this is its first turn, or the first after a restart.</summary>
        public bool IsFirst => told.IsFirst;

        /// <summary>Whether its <c>Every</c> or its <see cref="WakeIn"/> has come round.</summary>
        public bool IsDue => told.IsDue;

        /// <summary>The events that it asked for, since its last turn.</summary>
        public IReadOnlyList<TurnEvent> Events => told.Events;

        /// <summary>The messages that it has been sent.</summary>
        public IReadOnlyList<TurnMessage> Messages => told.Messages;

        /// <summary>
        /// All that it must remember, as JSON does. In the next turn each number or id is a <c>double</c>, each list a
        /// <c>List&lt;object&gt;</c>, and each table a <c>Dictionary&lt;string, object&gt;</c>.
        /// </summary>
        public IDictionary<string, object?> State { get; }

        /// <summary>Set it to have one more turn after so many seconds.</summary>
        public double? WakeIn { get; set; }

        /// <summary>Set it to everything that the behaviour wants real now. With no list, nothing changes.</summary>
        public ScriptClaim[]? Claims { get; set; }

        /// <summary>A number or an id from <see cref="State"/>, or 0 if there is none.</summary>
        public double Number(string key) =>
            State.TryGetValue(key, out object? held) && held != null ? Convert.ToDouble(held, CultureInfo.InvariantCulture) : 0;

        /// <summary>Announces an event of the behaviour's own.</summary>
        public void Emit(string kind, object? data = null) => emitted.Add(new Message { Kind = kind, Data = data });

        /// <summary>Says what the behaviour has a group doing, for <see cref="World.Explain"/>. With no text, it has no errand any more.</summary>
        public void Errand(GroupId group, string? text) => errands.Add(new ScriptErrand { Group = group, Text = text });

        internal TurnResult ToResult() =>
            new TurnResult { State = State, WakeIn = WakeIn, Emit = emitted.ToArray(), Claims = Claims, Errands = errands.ToArray() };
    }

    /// <summary>A behaviour threw. That turn's commands stand, and its state is as it was before.</summary>
    public sealed class ScriptException : Exception
    {
        internal ScriptException(string script, Exception cause) : base($"the script `{script}` failed: {cause.Message}", cause) { }
    }
}
