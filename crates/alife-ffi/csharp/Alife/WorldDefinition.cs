using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Alife
{
    /// <summary>What a world is made from: a scenario, and perhaps your game's own ground.</summary>
    public sealed class WorldDefinition
    {
        /// <summary>Takes the text of a scenario, such as <c>preset = "island"</c>, and says which way your axes point.</summary>
        public WorldDefinition(string scenario, Convention convention) => (Scenario, Convention) = (scenario, convention);

        /// <summary>The text of the scenario.</summary>
        public string Scenario { get; set; }

        /// <summary>The folder that the scenario's paths start from. With none, it is the working one.</summary>
        public string? Folder { get; set; }

        /// <summary>Which way your axes point.</summary>
        public Convention Convention { get; set; }

        /// <summary>Where the south-west corner of a map is in your game, at height zero.</summary>
        public Place Origin { get; set; }

        /// <summary>Whether the upward coordinate counts from the ground. Set it if your ground is not the map's.</summary>
        public bool AboveGround { get; set; }

        /// <summary>Your units in a metre, if that is not the convention's number.</summary>
        public double? UnitsPerMetre { get; set; }

        /// <summary>Changes to the scenario's keys, such as <c>seed</c>. Each value is written as in a scenario.</summary>
        public IDictionary<string, string> Settings { get; } = new Dictionary<string, string>();

        /// <summary>Your game's own ground, in place of the scenario's.</summary>
        public IList<MapDefinition> Maps { get; } = new List<MapDefinition>();

        /// <summary>Reads a scenario file, whose paths then start from its own folder.</summary>
        /// <exception cref="DecoderFallbackException">The file is not Unicode.</exception>
        public static WorldDefinition FromFile(string path, Convention convention) =>
            new WorldDefinition(File.ReadAllText(path, new UTF8Encoding(false, throwOnInvalidBytes: true)), convention)
            { Folder = Path.GetDirectoryName(Path.GetFullPath(path)) };

        internal unsafe AlifeDefinition ToNative(PinnedArguments pinned)
        {
            var axes = new AlifeAxes { Convention = Convention, AboveGround = AboveGround ? 1u : 0, UnitsPerMetre = UnitsPerMetre ?? 0 };
            (axes.Origin[0], axes.Origin[1], axes.Origin[2]) = (Origin.X, Origin.Y, Origin.Z);
            return new AlifeDefinition
            {
                Size = (uint)sizeof(AlifeDefinition),
                Scenario = pinned.Text(Scenario),
                Folder = pinned.Text(Folder),
                Maps = pinned.Array(Maps.Select(map => map.ToNative(pinned)).ToArray()),
                MapCount = (uint)Maps.Count,
                Settings = pinned.Pairs(Settings),
                SettingCount = (uint)Settings.Count,
                Axes = axes,
            };
        }
    }
}
