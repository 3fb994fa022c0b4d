using System;

namespace Alife
{
    /// <summary>One leg of a route.</summary>
    public readonly struct Leg
    {
        internal Leg(AlifeWaypoint waypoint) => (End, Kind, Rate) = (waypoint.Pose, waypoint.Travel, waypoint.Rate);

        /// <summary>Where it ends, on the ground.</summary>
        public Place End { get; }

        /// <summary>How it is travelled.</summary>
        public LegKind Kind { get; }

        /// <summary>How quickly. Its <see cref="Kind"/> gives the unit.</summary>
        public double Rate { get; }
    }

    /// <summary>
    /// What is left of a real group's way to its goal. Walking it is up to your game. Legs drop off as the leader
    /// comes by their ends, and orders complete as they would off screen.
    /// </summary>
    public sealed class Route
    {
        private readonly RealBodies owner;
        private Leg[] legs = new Leg[16];
        private int count;
        private AlifeGroup group;
        private long readInFrame = -1;

        internal Route(RealBodies owner, GroupId group) => (this.owner, Group) = (owner, group);

        /// <summary>Where to head for now. With nothing, stay put.</summary>
        public Place? Next => Legs.IsEmpty ? default(Place?) : legs[0].End;

        /// <summary>Every leg ahead, the next first. The span lasts until the next frame.</summary>
        public ReadOnlySpan<Leg> Legs
        {
            get
            {
                Refresh();
                return new ReadOnlySpan<Leg>(legs, 0, count);
            }
        }

        /// <summary>The group's speed on the best ground, in your units a second.</summary>
        public double Speed => Refresh().Speed;

        /// <summary>The body whose pose is the group's: its leader, or its leader's vehicle.</summary>
        public RealBody? Leader => owner.Find(new MemberId(Refresh().Leader)) is RealBody leader ? leader.Aboard ?? leader : null;

        internal World World => owner.World;

        internal Place Centre => Refresh().Pose;

        internal GroupId Group { get; }

        /// <summary>How many bodies share it.</summary>
        internal int Users { get; set; }

        private ref readonly AlifeGroup Refresh()
        {
            if (readInFrame != owner.Frame && Group != default)
            {
                count = owner.World.ReadRoute(Group, ref legs, out group);
                readInFrame = owner.Frame;
            }
            return ref group;
        }
    }

    public sealed unsafe partial class World
    {
        private AlifeWaypoint[] waypoints = new AlifeWaypoint[256];

        /// <summary>Gives the number of legs, which is 0 for a group that is gone.</summary>
        internal int ReadRoute(GroupId group, ref Leg[] legs, out AlifeGroup state)
        {
            var info = new AlifeGroup { Size = (uint)sizeof(AlifeGroup) };
            bool exists = CheckUnlessStale(Native.alife_get_group(handle, group.Value, &info));
            state = info;
            uint count = 0;
            while (exists && !TryReadWaypoints(group, &count))
            {
                waypoints = new AlifeWaypoint[2 * count];
            }
            if (count > legs.Length)
            {
                legs = new Leg[2 * count];
            }
            for (int at = 0; at < count; at++)
            {
                legs[at] = new Leg(waypoints[at]);
            }
            return (int)count;
        }

        /// <summary>The place <paramref name="to"/>, as high above the ground as <paramref name="from"/> is.</summary>
        internal Place FollowGround(Place from, Place to)
        {
            Place start, end, found;
            Check(Native.alife_to_map(handle, &from, &start));
            Check(Native.alife_to_map(handle, &to, &end));
            end = new Place(end.X, end.Y, start.Z, 0, end.Map);
            Check(Native.alife_to_host(handle, &end, &found));
            return new Place(found.X, found.Y, found.Z, from.Yaw, found.Map);
        }

        private bool TryReadWaypoints(GroupId group, uint* count)
        {
            fixed (AlifeWaypoint* first = waypoints)
            {
                first->Size = (uint)sizeof(AlifeWaypoint);
                Status status = Native.alife_waypoints(handle, group.Value, first, (uint)waypoints.Length, count);
                if (status == Status.ShortBuffer)
                {
                    return false;
                }
                Check(status);
                return true;
            }
        }
    }
}
