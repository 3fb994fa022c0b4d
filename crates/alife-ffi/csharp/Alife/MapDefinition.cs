using System;
using System.Collections.Generic;
using System.Linq;

namespace Alife
{
    /// <summary>Your game's own ground, as square cells. Lengths are in your units.</summary>
    public sealed class MapDefinition
    {
        /// <summary>Level, open ground of so many cells from west to east and from south to north.</summary>
        public MapDefinition(int columns, int rows, double cell) => (Columns, Rows, Cell) = (columns, rows, cell);

        /// <summary>Cells from west to east.</summary>
        public int Columns { get; }

        /// <summary>Cells from south to north.</summary>
        public int Rows { get; }

        /// <summary>The side of a cell.</summary>
        public double Cell { get; }

        /// <summary>The scenario's map that it stands for, or a new one's name. That of <c>[terrain]</c> is <c>main</c>.</summary>
        public string Name { get; set; } = "main";

        /// <summary>The height of each cell's centre, from west to east in each row, with the southern row first.</summary>
        public float[]? Heights { get; set; }

        /// <summary>The cover of each cell, in the same order.</summary>
        public Cover[]? Cover { get; set; }

        /// <summary>Ground below this height is under the sea.</summary>
        public double SeaLevel { get; set; }

        /// <summary>How far its south-west corner is from the world's origin.</summary>
        public Place Offset { get; set; }

        /// <summary>Roads and rivers.</summary>
        public IList<MapLine> Lines { get; } = new List<MapLine>();

        /// <summary>
        /// Makes a map from a heightmap whose outer samples lie on its edges, such as Unity's. The first index
        /// runs north and the second east, and a sample of 1 is <paramref name="height"/> high.
        /// </summary>
        public static MapDefinition FromSamples(float[,] samples, double width, double height, double length)
        {
            int lastRow = samples.GetLength(0) - 1, lastColumn = samples.GetLength(1) - 1;
            if (lastRow < 1 || lastColumn < 1 || !(width > 0 && length > 0))
            {
                throw new ArgumentException("a heightmap needs two samples each way, and a size above zero");
            }
            // Unity's samples are farther apart along the longer side of an oblong terrain.
            double cell = Math.Max(width / lastColumn, length / lastRow);
            var map = new MapDefinition((int)Math.Ceiling((width / cell) - 1e-6), (int)Math.Ceiling((length / cell) - 1e-6), cell);
            map.Heights = new float[map.Columns * map.Rows];
            for (int at = 0; at < map.Heights.Length; at++)
            {
                double east = ((at % map.Columns) + 0.5) * cell / width, north = ((at / map.Columns) + 0.5) * cell / length;
                map.Heights[at] = (float)(height * Interpolate(samples, Math.Min(north, 1) * lastRow, Math.Min(east, 1) * lastColumn));
            }
            return map;
        }

        internal unsafe AlifeMap ToNative(PinnedArguments pinned)
        {
            var map = new AlifeMap
            {
                Size = (uint)sizeof(AlifeMap),
                Name = pinned.Text(Name),
                Columns = checked((uint)Columns),
                Rows = checked((uint)Rows),
                Cell = Cell,
                Heights = pinned.Array(Heights),
                HeightCount = (nuint)(Heights?.Length ?? 0),
                // Mono cannot pin an array of an enum.
                Cover = (Cover*)pinned.Array(Cover?.Select(cover => (byte)cover).ToArray()),
                CoverCount = (nuint)(Cover?.Length ?? 0),
                Lines = pinned.Array(Lines.Select(line => line.ToNative(pinned)).ToArray()),
                LineCount = (uint)Lines.Count,
                SeaLevel = SeaLevel,
            };
            (map.Offset[0], map.Offset[1], map.Offset[2]) = (Offset.X, Offset.Y, Offset.Z);
            return map;
        }

        private static double Interpolate(float[,] samples, double row, double column)
        {
            int south = Math.Min((int)row, samples.GetLength(0) - 2), west = Math.Min((int)column, samples.GetLength(1) - 2);
            double Along(int line) => samples[line, west] + ((samples[line, west + 1] - samples[line, west]) * (column - west));
            return Along(south) + ((Along(south + 1) - Along(south)) * (row - south));
        }
    }

    /// <summary>A stretch of road or river.</summary>
    public sealed class MapLine
    {
        /// <summary>Takes its centre line, in your game's coordinates.</summary>
        public MapLine(LineKind kind, params Place[] points) => (Kind, Points) = (kind, points);

        /// <summary>What it is.</summary>
        public LineKind Kind { get; }

        /// <summary>Its centre line.</summary>
        public Place[] Points { get; }

        /// <summary>What carries a road.</summary>
        public Structure Structure { get; set; }

        /// <summary>From edge to edge. For a road, 0 is its kind's usual width.</summary>
        public double Width { get; set; }

        /// <summary>A river's depth.</summary>
        public double Depth { get; set; }

        internal unsafe AlifeLine ToNative(PinnedArguments pinned) => new AlifeLine
        {
            Size = (uint)sizeof(AlifeLine),
            Kind = Kind,
            Points = pinned.Array(Points),
            PointCount = (uint)Points.Length,
            Structure = Structure,
            Width = Width,
            Depth = Depth,
        };
    }
}
