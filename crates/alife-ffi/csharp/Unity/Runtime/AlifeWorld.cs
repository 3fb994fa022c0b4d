#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Alife
{
    /// <summary>Runs a living world, and makes a prefab for each body that is real. Its position is the map's south-west corner.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class AlifeWorld : MonoBehaviour
    {
        [Tooltip("The scenario. Unity takes a text asset only from a file with a name such as war.toml.txt.")]
        [SerializeField] private TextAsset? scenario;

        [Tooltip("The ground. With none, the scenario's own map is used, and heights count from the ground.")]
        [SerializeField] private Terrain? terrain;

        [Tooltip("Terrain lower than this, above its own base, is under the sea.")]
        [SerializeField] private float seaLevel;

        [Tooltip("The prefab for each class of member or kind of vehicle.")]
        [SerializeField] private List<ClassPrefab> prefabs = new List<ClassPrefab>();

        [Tooltip("The prefab for any class that is not in the list. With none, it is a plain shape.")]
        [SerializeField] private GameObject? defaultPrefab;

        private RealBodies? bodies;
        private bool hasTried;

        /// <summary>Raised in each frame before the world advances, for observers and bodies to say where they are.</summary>
        internal event Action? Reporting;

        /// <summary>The world, for commands, questions and events.</summary>
        public World World => Bodies.World;

        /// <summary>Its real members and vehicles. Each one's tag is its <see cref="AlifeBody"/>.</summary>
        public RealBodies Bodies => Started() ?? throw new InvalidOperationException("the world did not start, or has been destroyed");

        internal bool IsRunning => bodies != null;

        /// <summary>Writes a save. Load it with <c>World.Load</c>.</summary>
        public byte[] Save()
        {
            Reporting?.Invoke();
            return World.Save();
        }

        /// <summary>A scenario with a mistake throws only the first time.</summary>
        private RealBodies? Started()
        {
            if (!hasTried)
            {
                hasTried = true;
                bodies = Create();
            }
            return bodies;
        }

        private void Awake() => Started();

        private void Update()
        {
            Reporting?.Invoke();
            bodies?.Advance(Time.deltaTime);
        }

        private void OnDestroy()
        {
            bodies?.World.Dispose();
            bodies = null;
        }

        private RealBodies Create()
        {
            var definition = new WorldDefinition(scenario != null ? scenario.text : "preset = \"island\"", Convention.YUpLeftHanded)
            {
                Folder = Application.streamingAssetsPath,
                Origin = (terrain != null ? terrain.GetPosition() : transform.position).ToPlace(),
                AboveGround = terrain == null,
            };
            if (terrain != null)
            {
                TerrainData data = terrain.terrainData;
                float[,] samples = data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
                MapDefinition map = MapDefinition.FromSamples(samples, data.size.x, data.size.y, data.size.z);
                map.SeaLevel = seaLevel;
                definition.Maps.Add(map);
            }
            var made = new RealBodies(new World(definition));
            made.Spawned += Spawn;
            made.Removed += body => (body.Tag as AlifeBody)?.Remove();
            made.Changed += body => (body.Tag as AlifeBody)?.TakeSeat();
            made.Died += body => (body.Tag as AlifeBody)?.Die();
            return made;
        }

        private void Spawn(RealBody body)
        {
            int listed = prefabs.FindIndex(entry => entry.className == body.Class);
            GameObject? prefab = listed >= 0 ? prefabs[listed].prefab : defaultPrefab;
            GameObject made = prefab != null ? Instantiate(prefab, body.Pose.ToPosition(), body.Pose.ToRotation()) : PlainShape(body);
            // Bodies then last as long as their world does, whatever scenes are loaded.
            made.transform.SetParent(transform, worldPositionStays: true);
            made.name = body.Class;
            (made.TryGetComponent(out AlifeBody own) ? own : made.AddComponent<AlifeBody>()).Attach(this, body);
        }

        private static GameObject PlainShape(RealBody body)
        {
            bool isVehicle = body.Id.Kind == EntityKind.Vehicle;
            var root = new GameObject();
            var shape = GameObject.CreatePrimitive(isVehicle ? PrimitiveType.Cube : PrimitiveType.Capsule);
            shape.transform.SetParent(root.transform, worldPositionStays: false);
            shape.transform.localPosition = new Vector3(0, 1, 0);
            shape.transform.localScale = isVehicle ? new Vector3(2.4f, 2, 5) : new Vector3(0.6f, 1, 0.6f);
            if (ColorUtility.TryParseHtmlString(body.Side, out Color colour) && shape.TryGetComponent(out Renderer look))
            {
                look.material.color = colour;
            }
            return root;
        }

        [Serializable]
        private struct ClassPrefab
        {
            public string className;
            public GameObject? prefab;
        }
    }
}
