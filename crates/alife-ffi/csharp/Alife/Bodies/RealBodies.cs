using System;
using System.Collections.Generic;
using System.Linq;

namespace Alife
{
    /// <summary>
    /// Keeps a <see cref="RealBody"/> for each member and vehicle that is real. It answers the world's requests to spawn
    /// and remove them, and reports what your game does to them. Make one for a world, and call its
    /// <see cref="Advance"/> in place of the world's.
    /// </summary>
    public sealed class RealBodies
    {
        private static readonly IRequestAnswer Failed = new RequestAnswerFailed();

        private readonly Dictionary<Entity, RealBody> bodies = new Dictionary<Entity, RealBody>();
        private readonly Dictionary<GroupId, Route> routes = new Dictionary<GroupId, Route>();
        private readonly Queue<RealBody> deleted = new Queue<RealBody>();
        private readonly Queue<RealBody> stale = new Queue<RealBody>();
        private readonly Queue<RealBody> dead = new Queue<RealBody>();
        private Report[] reports = new Report[64];
        private bool needsRefresh;

        /// <summary>Takes over a world's bodies.</summary>
        public RealBodies(World world)
        {
            World = world;
            world.Requests.Spawn += Spawn;
            world.Requests.Remove += Remove;
            world.Requests.Update += request => Update(request.Body);
            world.Events.Killed += killed => Die(killed.Member);
            world.Events.VehicleGone += gone => Die(gone.Vehicle, gone.Fate);
            world.Events.Rose += rose => Forget(Find(rose.Victim));
            world.Events.Transferred += transferred => needsRefresh |= bodies.ContainsKey(transferred.Member);
            world.Events.Changed += changed => needsRefresh |= changed.Entity.Group is GroupId group && routes.ContainsKey(group);
            world.Events.Reseated += reseated => needsRefresh |= bodies.ContainsKey(reseated.Vehicle);
            world.Saving += ReportChanges;
            world.Loaded += Rebuild;
        }

        /// <summary>Make your game's object for this body. If a listener throws, the spawn fails and is tried again later.</summary>
        public event Action<RealBody>? Spawned;

        /// <summary>Destroy your game's object for this body. It lives on as data.</summary>
        public event Action<RealBody>? Removed;

        /// <summary>The world has written this body off. Its remains stay until you delete them.</summary>
        public event Action<RealBody>? Died;

        /// <summary>The world has changed this body's health, supplies, side, group or seat. One that has got out has a new pose.</summary>
        public event Action<RealBody>? Changed;

        /// <summary>The world whose bodies these are.</summary>
        public World World { get; }

        /// <summary>Every body, and the remains that have not been deleted. Going through them makes no garbage.</summary>
        public Dictionary<Entity, RealBody>.ValueCollection All => bodies.Values;

        internal long Frame { get; private set; }

        /// <summary>The body of a member or a vehicle, if it is real.</summary>
        public RealBody? Find(Entity id) => bodies.TryGetValue(id, out RealBody body) ? body : null;

        /// <summary>Reports what has changed, and lets a frame pass.</summary>
        /// <exception cref="AlifeException">The world refused a change, such as a pose that is not a number. The frame has still passed.</exception>
        public void Advance(double seconds)
        {
            try
            {
                ReportChanges();
            }
            finally
            {
                Frame++;
                World.Advance(seconds);
                Refresh();
                AnnounceDeaths();
            }
        }

        /// <summary>Reports what has changed since the last frame. A frame and a save each do so first.</summary>
        public void ReportChanges()
        {
            if (reports.Length < 2 * bodies.Count)
            {
                reports = new Report[4 * bodies.Count];
            }
            // Members come first, so that one who jumps out as the vehicle blows up lives. A wreck kills those
            // aboard, even if they were deleted along with it.
            int count = Collect(EntityKind.Member, areDeleted: false, 0);
            count = Collect(EntityKind.Vehicle, areDeleted: false, count);
            count = Collect(EntityKind.Vehicle, areDeleted: true, count);
            count = Collect(EntityKind.Member, areDeleted: true, count);
            World.Report(new ReadOnlySpan<Report>(reports, 0, count));
        }

        /// <summary>Makes bodies of a group or a vehicle that your game already has, and that you have just added.</summary>
        public RealBody[] HandOver(Entity entity) =>
            World.HandOver(entity).Bodies.OrderBy(handed => handed.Body.Kind == EntityKind.Member)
                .Select(handed => Add(handed.Body, handed.Incarnation)!).ToArray();

        private int Collect(EntityKind kind, bool areDeleted, int count)
        {
            foreach (RealBody body in bodies.Values)
            {
                if (body.Id.Kind == kind && body.IsDeleted == areDeleted)
                {
                    count += body.TakeReports(reports.AsSpan(count));
                    if (areDeleted)
                    {
                        deleted.Enqueue(body);
                    }
                }
            }
            while (deleted.TryDequeue(out RealBody body))
            {
                Drop(body);
            }
            return count;
        }

        private void Spawn(RequestSpawn request)
        {
            Forget(Find(request.Body));
            RealBody? body = Add(request.Body, request.Incarnation);
            bool isMade = false;
            try
            {
                if (body != null)
                {
                    body.PlaceAt(request.Pose, body.Route.Centre);
                    (body.IsFirstSpawn, body.InvulnerableFor) = (request.First, request.Invulnerable);
                    Spawned?.Invoke(body);
                    isMade = true;
                }
            }
            finally
            {
                if (!isMade && body != null)
                {
                    Drop(body);
                }
                World.Answer(request.Ticket, isMade ? null : Failed);
            }
        }

        private void Remove(RequestRemove request)
        {
            RealBody? body = Find(request.Body);
            // The ticket is answered first, since a listener that throws must not keep the body real for ever.
            World.Answer(request.Ticket);
            Forget(body?.Incarnation == request.Incarnation ? body : null);
        }

        /// <summary>Gives nothing if the world no longer wants this incarnation.</summary>
        private RealBody? Add(Entity id, Incarnation incarnation)
        {
            if (!World.TryReadBody(id, out AlifeBody state) || state.Incarnation != incarnation.Value)
            {
                return null;
            }
            var body = new RealBody(id, incarnation, Join(new GroupId(state.Group)));
            body.Take(state, Find(new VehicleId(state.Aboard)));
            return bodies[id] = body;
        }

        private void Update(Entity id)
        {
            if (!World.TryReadBody(id, out AlifeBody state) || state.Incarnation == 0)
            {
                return;
            }
            if (Find(id) is RealBody body)
            {
                Route route = Join(new GroupId(state.Group));
                Leave(body);
                body.Route = route;
                body.Take(state, Find(new VehicleId(state.Aboard)));
                Changed?.Invoke(body);
            }
            else if (state.Health > 0 && Add(id, new Incarnation(state.Incarnation)) is RealBody recovered)
            {
                // An essential member outlives a game that deletes its dead, and needs a body when it gets up.
                Spawned?.Invoke(recovered);
            }
        }

        /// <summary>No request tells of a change of group or side, or of who drives a vehicle.</summary>
        private void Refresh()
        {
            if (!needsRefresh)
            {
                return;
            }
            needsRefresh = false;
            foreach (RealBody body in bodies.Values)
            {
                if (World.TryReadBody(body.Id, out AlifeBody state) && !body.HasAllegianceOf(state))
                {
                    stale.Enqueue(body);
                }
            }
            while (stale.TryDequeue(out RealBody body))
            {
                Update(body.Id);
            }
        }

        /// <summary>They come last, so that no event of a world that a listener has loaded over is still to be heard.</summary>
        private void AnnounceDeaths()
        {
            while (dead.TryDequeue(out RealBody body))
            {
                if (Find(body.Id) == body)
                {
                    Died?.Invoke(body);
                }
            }
        }

        /// <summary>One that a command took out of the world has no remains, and is removed by a request.</summary>
        private void Die(Entity id, Fate fate = Fate.Destroyed)
        {
            if (fate == Fate.Destroyed && Find(id) is RealBody body)
            {
                body.Die();
                Route none = Join(default);
                Leave(body);
                body.Route = none;
                dead.Enqueue(body);
            }
        }

        private void Rebuild(LoadResult load)
        {
            // All are dropped first, so that a listener that throws leaves none behind.
            RealBody[] dropped = bodies.Values.ToArray();
            Array.ForEach(dropped, body => Drop(body));
            Array.ForEach(dropped, body => Removed?.Invoke(body));
            if (load.Resumed)
            {
                IEnumerable<Entity> vehicles = World.GetVehicles().Select(id => (Entity)id);
                IEnumerable<Entity> members = World.GetGroups(real: true).SelectMany(group => World.GetGroup(group).Members).Select(id => (Entity)id);
                Array.ForEach(vehicles.Concat(members).ToArray(), Update);
            }
        }

        private void Forget(RealBody? body)
        {
            if (body != null && Drop(body))
            {
                Removed?.Invoke(body);
            }
        }

        private bool Drop(RealBody body)
        {
            if (Find(body.Id) != body)
            {
                return false;
            }
            Leave(body);
            return bodies.Remove(body.Id);
        }

        private Route Join(GroupId group)
        {
            if (!routes.TryGetValue(group, out Route route))
            {
                routes[group] = route = new Route(this, group);
            }
            route.Users++;
            return route;
        }

        private void Leave(RealBody body)
        {
            if (--body.Route.Users == 0)
            {
                routes.Remove(body.Route.Group);
            }
        }
    }

    public sealed unsafe partial class World
    {
        internal bool TryReadBody(Entity id, out AlifeBody body)
        {
            var read = new AlifeBody { Size = (uint)sizeof(AlifeBody) };
            bool exists = CheckUnlessStale(Native.alife_get_body(handle, id.Kind, id.Id, &read));
            body = read;
            return exists;
        }
    }
}
