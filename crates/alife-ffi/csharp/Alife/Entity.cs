using System;
using System.Runtime.InteropServices;

namespace Alife
{
    /// <summary>Anything that has an id, with its kind. Each such id converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Entity : IEquatable<Entity>, IJson
    {
        /// <summary>Makes one from its parts.</summary>
        public Entity(EntityKind kind, ulong id) => (Kind, Id) = (kind, id);

        /// <summary>What it is.</summary>
        public EntityKind Kind { get; }

        /// <summary>Its number among those of its kind.</summary>
        public ulong Id { get; }

        /// <summary>Its id, if it is a group.</summary>
        public GroupId? Group => Kind == EntityKind.Group ? new GroupId(Id) : default(GroupId?);

        /// <summary>Its id, if it is a member.</summary>
        public MemberId? Member => Kind == EntityKind.Member ? new MemberId(Id) : default(MemberId?);

        /// <summary>Its id, if it is a vehicle.</summary>
        public VehicleId? Vehicle => Kind == EntityKind.Vehicle ? new VehicleId(Id) : default(VehicleId?);

        /// <summary>Its id, if it is a player.</summary>
        public PlayerId? Player => Kind == EntityKind.Player ? new PlayerId(Id) : default(PlayerId?);

        /// <summary>Its id, if it is a site.</summary>
        public SiteId? Site => Kind == EntityKind.Site ? new SiteId(Id) : default(SiteId?);

        /// <summary>Its id, if it is a zone.</summary>
        public ZoneId? Zone => Kind == EntityKind.Zone ? new ZoneId(Id) : default(ZoneId?);

        /// <summary>The group as an entity.</summary>
        public static implicit operator Entity(GroupId id) => new Entity(EntityKind.Group, id.Value);

        /// <summary>The member as an entity.</summary>
        public static implicit operator Entity(MemberId id) => new Entity(EntityKind.Member, id.Value);

        /// <summary>The vehicle as an entity.</summary>
        public static implicit operator Entity(VehicleId id) => new Entity(EntityKind.Vehicle, id.Value);

        /// <summary>The player as an entity.</summary>
        public static implicit operator Entity(PlayerId id) => new Entity(EntityKind.Player, id.Value);

        /// <summary>The site as an entity.</summary>
        public static implicit operator Entity(SiteId id) => new Entity(EntityKind.Site, id.Value);

        /// <summary>The zone as an entity.</summary>
        public static implicit operator Entity(ZoneId id) => new Entity(EntityKind.Zone, id.Value);

        /// <summary>Whether both are the same thing.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);

        /// <summary>Whether they are different things.</summary>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Entity other) => Kind == other.Kind && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode() ^ ((int)Kind << 28);

        /// <inheritdoc/>
        public override string ToString() => JsonWriter.ToText(this);

        void IJson.Write(JsonWriter json) => json.Begin().Field(Kind.ToString().ToLowerInvariant(), Id).End();
    }
}
