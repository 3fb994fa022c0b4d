using System;

namespace Alife
{
    /// <summary>
    /// A player, a drone or a camera, near which groups become real. It measures its own velocity, and joins again,
    /// on foot, after a load. Its id counts up from 1 in each world, so do not also choose observers' ids yourself.
    /// </summary>
    public sealed class TrackedObserver : IDisposable
    {
        /// <summary>Velocity is measured over this many seconds, since what physics moves stands still in some frames.</summary>
        private const double Interval = 0.25;

        private readonly World world;
        private readonly string? playerName;
        private readonly string? side;
        private Place? measuredFrom;
        private double measuredFor;
        private Velocity velocity;
        private RealBody? aboard;
        private bool isDisposed;

        /// <summary>With a name it stands for a player, who keeps a side and a standing between visits.</summary>
        public TrackedObserver(World world, string? playerName = null, string? side = null)
        {
            (this.world, this.playerName, this.side) = (world, playerName, side);
            Join();
            Id = new ObserverId(++world.TrackedObservers);
            world.Loaded += Rejoin;
        }

        /// <summary>Its id in the world.</summary>
        public ObserverId Id { get; }

        /// <summary>The player whom it stands for.</summary>
        public PlayerId? Player { get; private set; }

        /// <summary>What it is, which decides its radius.</summary>
        public ObserverKind Kind { get; set; }

        /// <summary>The vehicle that it is in or the member that it controls. A player in a vehicle takes up a seat.</summary>
        /// <exception cref="AlifeException">The vehicle has no seat for the player.</exception>
        public RealBody? Aboard
        {
            get => aboard is { IsDead: false } ? aboard : null;
            set
            {
                if (Player is PlayerId player && Kind <= ObserverKind.Plane && value?.Id.Vehicle != Aboard?.Id.Vehicle)
                {
                    world.SeatPlayer(player, value?.Id.Vehicle);
                }
                aboard = value;
            }
        }

        /// <summary>Says where it is, so many seconds after the last time. Call it before each frame.</summary>
        public void MoveTo(Place pose, double seconds)
        {
            if (isDisposed)
            {
                throw new ObjectDisposedException(nameof(TrackedObserver));
            }
            measuredFor += seconds;
            if (!(measuredFrom is Place from) || from.Map != pose.Map)
            {
                (measuredFrom, measuredFor, velocity) = (pose, 0, default);
            }
            else if (measuredFor >= Interval)
            {
                velocity = new Velocity((pose.X - from.X) / measuredFor, (pose.Y - from.Y) / measuredFor, (pose.Z - from.Z) / measuredFor);
                (measuredFrom, measuredFor) = (pose, 0);
            }
            world.Observe(new Observer { Id = Id, Player = Player, Kind = Kind, Pose = pose, Velocity = velocity, Aboard = Aboard?.Id });
        }

        /// <summary>Says that it has jumped, so that groups may appear right beside it.</summary>
        public void TeleportTo(Place pose)
        {
            measuredFrom = null;
            MoveTo(pose, 0);
            world.ObserverTeleported(Id);
        }

        /// <summary>Takes it out of the world, and its player offline.</summary>
        public void Dispose()
        {
            world.Loaded -= Rejoin;
            isDisposed = true;
            if (world.IsDisposed)
            {
                return;
            }
            if (Array.Exists(world.GetObservers(), observer => observer.Id == Id))
            {
                world.RemoveObserver(Id);
            }
            if (Player is PlayerId player)
            {
                world.DisconnectPlayer(player);
                Player = null;
            }
        }

        private void Rejoin(LoadResult load)
        {
            (measuredFrom, aboard) = (null, null);
            Join();
        }

        private void Join()
        {
            if (playerName == null)
            {
                return;
            }
            if (side != null)
            {
                // An unknown side is then refused before anyone has joined.
                world.GetSites(owner: side);
            }
            PlayerId player = world.JoinPlayer(playerName);
            Player = player;
            if (side != null)
            {
                world.SetPlayerSide(player, side);
            }
            if (world.GetPlayer(player).Aboard != null)
            {
                world.SeatPlayer(player);
            }
        }
    }
}
