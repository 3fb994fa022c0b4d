#nullable enable
using UnityEngine;

namespace Alife
{
    /// <summary>Put this on a player or a camera. Groups near it become real.</summary>
    public sealed class AlifeObserver : MonoBehaviour
    {
        [Tooltip("The world. With none, it is the one in the scene.")]
        [SerializeField] private AlifeWorld? world;

        [Tooltip("What it is, which decides its radius.")]
        [SerializeField] private ObserverKind kind;

        [Tooltip("The player whom it stands for. With no name, it is only a point of view.")]
        [SerializeField] private string playerName = "";

        [Tooltip("That player's side.")]
        [SerializeField] private string side = "";

        private bool isOffMap;

        /// <summary>Its id, its player and its seat, from its first frame in a world.</summary>
        public TrackedObserver? Observer { get; private set; }

        /// <summary>Call this after a jump, so that groups may appear right beside it.</summary>
        public void MarkTeleported() => Observer?.TeleportTo(transform.ToPlace());

        /// <summary>A player may come before its world, or outlast it.</summary>
        private void Update()
        {
            if (world != null && Observer != null)
            {
                return;
            }
            (world, Observer) = (world != null ? world : FindAnyObjectByType<AlifeWorld>(), null);
            if (world != null && world.IsRunning)
            {
                // An unknown side throws, and would do so again in every frame.
                enabled = false;
                var joined = new TrackedObserver(world.World, playerName.Length > 0 ? playerName : null, side.Length > 0 ? side : null);
                (joined.Kind, Observer, enabled) = (kind, joined, true);
                world.Reporting += Report;
            }
        }

        private void OnDisable()
        {
            if (world != null && world.IsRunning)
            {
                world.Reporting -= Report;
                Observer?.Dispose();
            }
            Observer = null;
        }

        private void Report()
        {
            try
            {
                Observer?.MoveTo(transform.ToPlace(), Time.deltaTime);
                isOffMap = false;
            }
            catch (AlifeException refusal)
            {
                // The world must go on while one observer is off the map.
                if (!isOffMap)
                {
                    Debug.LogWarning(refusal.Message, this);
                }
                isOffMap = true;
            }
        }
    }
}
