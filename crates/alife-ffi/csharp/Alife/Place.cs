using System;
using System.Runtime.InteropServices;

namespace Alife
{
    /// <summary>A position and a facing on a map, in your game's axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Place : IEquatable<Place>, IJson
    {
        /// <summary>With no map, it is on the first.</summary>
        public Place(double x, double y, double z, double yaw = 0, MapId map = default) =>
            (X, Y, Z, Yaw, Map, Given) = (x, y, z, yaw, map, 1);

        /// <summary>Along the X axis, which points east.</summary>
        public double X { get; }

        /// <summary>Along the Y axis.</summary>
        public double Y { get; }

        /// <summary>Along the Z axis.</summary>
        public double Z { get; }

        /// <summary>In degrees, as the world's <see cref="Convention"/> measures it.</summary>
        public double Yaw { get; }

        /// <summary>Which map it is on.</summary>
        public MapId Map { get; }

        /// <summary>Whether it is a field that was never set, which must not pass for the origin.</summary>
        internal bool IsMissing => Map == default && Given == 0;

        /// <summary>It lies in the padding of the library's struct.</summary>
        private uint Given { get; }

        /// <summary>Whether every part is the same.</summary>
        public static bool operator ==(Place left, Place right) => left.Equals(right);

        /// <summary>Whether any part differs.</summary>
        public static bool operator !=(Place left, Place right) => !left.Equals(right);

        /// <summary>The length of the straight line to another place on the same map.</summary>
        public double DistanceTo(Place other)
        {
            double x = other.X - X, y = other.Y - Y, z = other.Z - Z;
            return Math.Sqrt((x * x) + (y * y) + (z * z));
        }

        /// <summary>The place at most so far along the straight line to a goal, with this one's yaw.</summary>
        public Place Towards(Place goal, double distance)
        {
            double whole = DistanceTo(goal), share = whole > distance ? distance / whole : 1;
            return new Place(X + ((goal.X - X) * share), Y + ((goal.Y - Y) * share), Z + ((goal.Z - Z) * share), Yaw, Map);
        }

        /// <inheritdoc/>
        public bool Equals(Place other) => (X, Y, Z, Yaw, Map) == (other.X, other.Y, other.Z, other.Yaw, other.Map);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Place other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z, Yaw, Map);

        /// <inheritdoc/>
        public override string ToString() => JsonWriter.ToText(this);

        void IJson.Write(JsonWriter json) =>
            json.Begin().Field("x", X).Field("y", Y).Field("z", Z)
                .Field("yaw", Yaw == 0 ? null : (object)Yaw).Field("map", Map == default ? null : (object)Map).End();
    }

    /// <summary>A velocity in your game's axes, in its units a second.</summary>
    public readonly struct Velocity : IJson
    {
        /// <summary>Makes one from its parts.</summary>
        public Velocity(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>Along the X axis.</summary>
        public double X { get; }

        /// <summary>Along the Y axis.</summary>
        public double Y { get; }

        /// <summary>Along the Z axis.</summary>
        public double Z { get; }

        /// <inheritdoc/>
        public override string ToString() => JsonWriter.ToText(this);

        void IJson.Write(JsonWriter json) => json.Begin().Field("x", X).Field("y", Y).Field("z", Z).End();
    }
}
