using System;
using System.Runtime.InteropServices;

namespace Alife
{
    /// <summary>What happens in a world. An event that nothing listens to is never read.</summary>
    public sealed partial class WorldEvents
    {
        internal WorldEvents() { }

        /// <summary>Every event, after its own listeners. Each makes a little garbage.</summary>
        public event Action<IEvent>? Any;

        /// <summary>When the event that is being raised happened, in seconds of world time.</summary>
        public double Time { get; internal set; }

        internal bool Wants(uint kind) => Any != null || HasListener(kind);

        internal void RaiseAll(Data data)
        {
            // A listener may load a save, which frees the data.
            IEvent? whole = Any == null ? null : Protocol.ReadEvent(data);
            Raise(data);
            if (whole != null)
            {
                Any?.Invoke(whole);
            }
        }
    }

    /// <summary>
    /// What a world asks of your game. A listener must <see cref="World.Answer"/> the ticket, now or later.
    /// With no listener a spawn fails, and any other request is answered as done.
    /// </summary>
    public sealed partial class WorldRequests
    {
        internal WorldRequests() { }
    }

    // The calls of every frame. These use the library's typed functions, and so make no garbage.
    public sealed unsafe partial class World
    {
        private const int ReportsInBatch = 64;

        private readonly AlifeReport[] batch = new AlifeReport[ReportsInBatch];
        private readonly Status[] statuses = new Status[ReportsInBatch];

        /// <summary>Adds a player's body, a drone or a camera, or says where it is now.</summary>
        public void Observe(in Observer observer)
        {
            Velocity velocity = observer.Velocity.GetValueOrDefault();
            var native = new AlifeObserver
            {
                Size = (uint)sizeof(AlifeObserver),
                Kind = (AlifeObserverKind)observer.Kind.GetValueOrDefault(),
                Id = observer.Id.Value,
                Player = observer.Player.GetValueOrDefault().Value,
                Pose = observer.Pose,
                Aboard = observer.Aboard.GetValueOrDefault(),
            };
            (native.Velocity[0], native.Velocity[1], native.Velocity[2]) = (velocity.X, velocity.Y, velocity.Z);
            Check(Native.alife_observe(handle, &native, 1, null));
        }

        /// <summary>
        /// Writes back what became of real bodies. One that the world has since taken back is ignored. If a report
        /// is refused, the rest still count, and the first refusal is thrown at the end.
        /// </summary>
        public void Report(ReadOnlySpan<Report> reports)
        {
            AlifeException? refusal = null;
            int count = 0;
            // Debian's Mono cannot index a read-only span.
            foreach (ref Report report in MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(reports), reports.Length))
            {
                // The typed call has no room for some of a vehicle's parts, or for pylons.
                bool isPlain = report.Damage == null && report.Pylons == null && report.Data == null;
                if (count == ReportsInBatch || !isPlain)
                {
                    SendBatch(ref count, ref refusal);
                }
                if (isPlain)
                {
                    batch[count++] = ToNative(report);
                }
                else
                {
                    SendAsCommand(report, ref refusal);
                }
            }
            SendBatch(ref count, ref refusal);
            if (refusal != null)
            {
                throw refusal;
            }
        }

        /// <summary>Writes back what became of one real body.</summary>
        public void Report(Report report) => Report(MemoryMarshal.CreateReadOnlySpan(ref report, 1));

        /// <summary>Gives your game's frames a second, so that spawning pauses when it struggles.</summary>
        public void SetFrameRate(double rate) => Check(Native.alife_set_frame_rate(handle, rate));

        /// <summary>
        /// Lets a frame of up to an hour pass. It runs the scripts that are due, and then raises the
        /// <see cref="Requests"/> and the <see cref="Events"/>. If a listener throws, the rest wait for the next frame.
        /// </summary>
        public void Advance(double seconds)
        {
            Check(Native.alife_advance(handle, seconds));
            RunScripts();
            RaiseRequests();
            RaiseEvents();
        }

        /// <summary>Answers a request, by default as done. An answer that comes too late, or twice, is ignored.</summary>
        public void Answer(Ticket ticket, IRequestAnswer? answer = null)
        {
            var native = new AlifeAnswer { Size = (uint)sizeof(AlifeAnswer), Ticket = ticket.Value };
            switch (answer)
            {
                case null or RequestAnswerDone:
                    break;
                case RequestAnswerBlocked:
                    native.Kind = AlifeAnswerKind.Blocked;
                    break;
                case RequestAnswerMoved moved:
                    (native.Kind, native.Pose) = (AlifeAnswerKind.Moved, moved.Value);
                    break;
                case RequestAnswerSettled settled:
                    (native.Kind, native.Underground, native.Damage) = (AlifeAnswerKind.Settled, settled.Underground ? 1u : 0, settled.Damage);
                    break;
                default:
                    native.Kind = AlifeAnswerKind.Failed;
                    break;
            }
            CheckUnlessStale(Native.alife_answer(handle, &native, 1, null));
        }

        /// <summary>Takes one at a time, so that a listener may save, load or throw and lose nothing.</summary>
        internal bool PollRequest(out AlifeRequest request)
        {
            var taken = new AlifeRequest { Size = (uint)sizeof(AlifeRequest) };
            uint count;
            Check(Native.alife_poll_requests(handle, &taken, 1, &count));
            request = taken;
            return count > 0;
        }

        internal Data PolledRequest()
        {
            byte* data;
            Check(Native.alife_request_data(handle, 0, &data));
            return new Data(data);
        }

        internal void RaiseEvents()
        {
            while (true)
            {
                var taken = new AlifeEvent { Size = (uint)sizeof(AlifeEvent) };
                uint count;
                Check(Native.alife_poll_events(handle, &taken, 1, &count));
                if (count == 0)
                {
                    return;
                }
                if (Events.Wants((uint)taken.Kind))
                {
                    byte* data;
                    Check(Native.alife_event_data(handle, 0, &data));
                    Events.Time = taken.Time;
                    Events.RaiseAll(new Data(data));
                }
            }
        }

        private static AlifeReport ToNative(in Report report)
        {
            static AlifeHas If(bool isGiven, AlifeHas field) => isGiven ? field : 0;
            return new AlifeReport
            {
                Size = (uint)sizeof(AlifeReport),
                Has = If(report.Pose.HasValue, AlifeHas.Pose) | If(report.Health.HasValue, AlifeHas.Health)
                    | If(report.Ammunition.HasValue, AlifeHas.Ammunition) | If(report.Fuel.HasValue, AlifeHas.Fuel)
                    | If(report.Seat != null, AlifeHas.Aboard) | If(report.Alert.HasValue, AlifeHas.Alert)
                    | If(report.Active.HasValue, AlifeHas.Active),
                Body = report.Body,
                Incarnation = report.Incarnation.Value,
                Pose = report.Pose.GetValueOrDefault(),
                Health = report.Health.GetValueOrDefault(),
                Fuel = report.Fuel.GetValueOrDefault(),
                Ammunition = unchecked((uint)report.Ammunition.GetValueOrDefault()),
                Alert = report.Alert == true ? 1u : 0,
                Active = report.Active == true ? 1u : 0,
                Aboard = report.Seat is SeatAboard seat ? seat.Value.Value : 0,
                Attacker = report.Attacker.GetValueOrDefault(),
                Fate = report.End switch { End.Killed => AlifeFate.Killed, End.Deleted => AlifeFate.Deleted, _ => AlifeFate.Alive },
            };
        }

        private void SendBatch(ref int count, ref AlifeException? refusal)
        {
            fixed (AlifeReport* first = batch)
            fixed (Status* outcomes = statuses)
            {
                Status whole = count == 0 ? Status.Ok : Native.alife_report(handle, first, (uint)count, outcomes);
                if (whole == Status.Panic)
                {
                    Check(whole);
                }
                for (int at = 0; whole != Status.Ok && refusal == null && at < count; at++)
                {
                    // The library keeps only the first cause, which may be a stale body's. A refused report changes
                    // nothing, so it is sent again for its own.
                    if (outcomes[at] is not (Status.Ok or Status.Stale) && Native.alife_report(handle, first + at, 1, null) != Status.Ok)
                    {
                        refusal = new AlifeException(outcomes[at], $"{first[at].Body}: {Native.Text(Native.alife_error(handle))}");
                    }
                }
            }
            count = 0;
        }

        private void SendAsCommand(in Report report, ref AlifeException? refusal)
        {
            try
            {
                Apply(new CommandReport { Report = report });
            }
            catch (AlifeException cause)
            {
                refusal ??= cause.Status == Status.Stale ? null : cause;
            }
        }

        private void RaiseRequests()
        {
            while (PollRequest(out AlifeRequest request))
            {
                if (Requests.HasListener((uint)request.Kind))
                {
                    Requests.Raise(PolledRequest());
                    continue;
                }
                bool canBeIgnored = request.Kind is > AlifeRequestKind.Spawn and <= AlifeRequestKind.Update;
                var answer = new AlifeAnswer
                {
                    Size = (uint)sizeof(AlifeAnswer),
                    Ticket = request.Ticket,
                    Kind = canBeIgnored ? AlifeAnswerKind.Done : AlifeAnswerKind.Failed,
                };
                CheckUnlessStale(Native.alife_answer(handle, &answer, 1, null));
            }
        }
    }
}
