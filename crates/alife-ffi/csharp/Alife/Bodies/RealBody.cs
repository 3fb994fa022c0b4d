using System;

namespace Alife
{
    /// <summary>A member or a vehicle that is real. Set its properties, and the next frame reports what has changed.</summary>
    public sealed class RealBody
    {
        private static readonly ISeat Afoot = new SeatAfoot();

        private Report moved;
        private Report changed;
        private bool hasChanged;
        private Place pose;
        private Place post;
        private double health;
        private double fuel;
        private int ammunition;
        private RealBody? aboard;

        internal RealBody(Entity id, Incarnation incarnation, Route route) => (Id, Incarnation, Route) = (id, incarnation, route);

        /// <summary>Which member or vehicle it is. The id outlasts this object.</summary>
        public Entity Id { get; }

        /// <summary>Which appearance of it this is.</summary>
        public Incarnation Incarnation { get; }

        /// <summary>Its class, or its kind of vehicle.</summary>
        public string Class { get; private set; } = "";

        /// <summary>The name of its side. An empty vehicle may have none.</summary>
        public string Side { get; private set; } = "";

        /// <summary>The group that it is in, or that drives it.</summary>
        public GroupId? Group { get; private set; }

        /// <summary>Its group's route.</summary>
        public Route Route { get; internal set; }

        /// <summary>Whether it has never been spawned before.</summary>
        public bool IsFirstSpawn { get; internal set; }

        /// <summary>The seconds from its spawn for which a new vehicle must take no damage.</summary>
        public double InvulnerableFor { get; internal set; }

        /// <summary>Whether the world has written it off. The remains are yours, until you <see cref="Delete"/> them.</summary>
        public bool IsDead { get; private set; }

        /// <summary>Whatever your game has made for it.</summary>
        public object? Tag { get; set; }

        /// <summary>Where it is. A group is where its leader is, or its leader's vehicle.</summary>
        public Place Pose
        {
            get => pose;
            set
            {
                var onMap = new Place(value.X, value.Y, value.Z, value.Yaw, value.Map == default ? pose.Map : value.Map);
                if (onMap != pose)
                {
                    moved.Pose = pose = onMap;
                }
            }
        }

        /// <summary>A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.</summary>
        public double Health
        {
            get => health;
            set
            {
                if (Share(value) != health)
                {
                    (changed.Health, hasChanged) = (health = Share(value), true);
                }
            }
        }

        /// <summary>How full a vehicle's tank is, from 0 to 1.</summary>
        public double Fuel
        {
            get => fuel;
            set
            {
                if (Id.Kind == EntityKind.Vehicle && Share(value) != fuel)
                {
                    (changed.Fuel, hasChanged) = (fuel = Share(value), true);
                }
            }
        }

        /// <summary>The rounds that it carries, up to 65,535.</summary>
        public int Ammunition
        {
            get => ammunition;
            set => (changed.Ammunition, hasChanged) = (ammunition = Math.Clamp(value, 0, ushort.MaxValue), true);
        }

        /// <summary>The vehicle that a member is in. Moving riders with their vehicle is up to your game.</summary>
        public RealBody? Aboard
        {
            get => aboard;
            set
            {
                if (value != aboard)
                {
                    VehicleId? vehicle = value == null ? null : value.Id.Vehicle ?? throw new ArgumentException($"{value.Id} is no vehicle");
                    // The world ignores the pose of a body that is aboard, so that is reported anew.
                    (aboard, moved.Pose) = (value, pose);
                    moved.Seat = vehicle.HasValue ? new SeatAboard { Value = vehicle.Value } : Afoot;
                }
            }
        }

        /// <summary>
        /// Where to head for now: the end of its group's next leg, as far from that as it spawned from its leader.
        /// One that rides or has nowhere to go has none.
        /// </summary>
        public Place? Goal
        {
            get
            {
                if (aboard != null || health == 0 || !(Route.Next is Place next))
                {
                    return null;
                }
                return Route.Leader == this ? next : new Place(next.X + post.X, next.Y + post.Y, next.Z + post.Z, 0, next.Map);
            }
        }

        internal bool IsDeleted { get; private set; }

        /// <summary>Moves it over the ground towards its <see cref="Goal"/>, or with its vehicle, for a game that has no movement of its own.</summary>
        public void Walk(double seconds)
        {
            if (aboard != null)
            {
                pose = aboard.pose;
            }
            else if (Goal is Place goal)
            {
                // A goal on another map is the far end of a gate.
                Place ahead = Route.World.FollowGround(pose, goal);
                Pose = goal.Map == pose.Map ? Route.World.FollowGround(pose, pose.Towards(ahead, Route.Speed * seconds)) : ahead;
            }
        }

        /// <summary>Takes so much off its health, and says who did it.</summary>
        public void Hurt(double damage, Entity? attacker = null)
        {
            Health -= damage;
            (changed.Attacker, hasChanged) = (attacker, true);
        }

        /// <summary>Says that your game has destroyed it. If it had no health it is killed, and otherwise it is gone for good.</summary>
        public void Delete()
        {
            (IsDeleted, hasChanged) = (true, true);
            changed.End = health == 0 ? End.Killed : End.Deleted;
        }

        internal void Die() => (IsDead, health) = (true, 0);

        /// <summary>Takes the world's word on it, except for what the game has changed and not yet reported.</summary>
        internal unsafe void Take(in AlifeBody state, RealBody? vehicle)
        {
            (Class, Side) = (NameCache.Read(state.ClassName), NameCache.Read(state.Side));
            Group = state.Group == 0 ? default(GroupId?) : new GroupId(state.Group);
            (health, fuel) = (changed.Health ?? state.Health, changed.Fuel ?? state.Fuel);
            ammunition = changed.Ammunition ?? (int)state.Ammunition;
            if (moved.Seat == null)
            {
                // A game that does not draw passengers may have left this one where it got in.
                bool hasGotOut = aboard != null && vehicle == null;
                (aboard, pose) = (vehicle, hasGotOut || pose == default ? state.Pose : pose);
            }
        }

        internal unsafe bool HasAllegianceOf(in AlifeBody state) =>
            state.Group == Group.GetValueOrDefault().Value && NameCache.Read(state.Side) == Side;

        internal void PlaceAt(Place place, Place centre)
        {
            pose = place;
            post = centre.Map == place.Map ? new Place(place.X - centre.X, place.Y - centre.Y, place.Z - centre.Z) : default;
        }

        /// <summary>Its move is a report of its own, since one whose pose is refused must still be able to die.</summary>
        internal int TakeReports(Span<Report> reports)
        {
            int count = 0;
            if (moved.Pose.HasValue || moved.Seat != null)
            {
                (moved.Body, moved.Incarnation) = (Id, Incarnation);
                reports[count++] = moved;
                moved = default;
            }
            if (hasChanged)
            {
                (changed.Body, changed.Incarnation) = (Id, Incarnation);
                reports[count++] = changed;
                (changed, hasChanged) = (default, false);
            }
            return IsDead ? 0 : count;
        }

        private static double Share(double value) =>
            double.IsNaN(value) ? throw new ArgumentException("a share from 0 to 1 cannot be NaN") : Math.Clamp(value, 0, 1);
    }
}
