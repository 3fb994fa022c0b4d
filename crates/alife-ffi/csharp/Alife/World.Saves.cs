using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Alife
{
    public sealed unsafe partial class World
    {
        /// <summary>A save has been loaded.</summary>
        public event Action<LoadResult>? Loaded;

        internal event Action? Saving;

        /// <summary>Writes a save. It holds no terrain and no definitions.</summary>
        public byte[] Save(bool compressed = true)
        {
            using Snapshot snapshot = TakeSnapshot();
            return snapshot.ToBytes(compressed);
        }

        /// <summary>Takes the world's state in a small part of the time that a save takes, for another thread to write.</summary>
        public Snapshot TakeSnapshot()
        {
            Saving?.Invoke();
            Check(Native.alife_snapshot_take(handle, out SnapshotHandle snapshot));
            return new Snapshot(snapshot);
        }

        /// <summary>Replaces all state with a save's, in a world made from the same definition or an edited one.</summary>
        public LoadResult Load(ReadOnlySpan<byte> save, LoadOptions? options = null)
        {
            options ??= new LoadOptions();
            using var pinned = new PinnedArguments();
            var native = new AlifeLoadOptions
            {
                Size = (uint)sizeof(AlifeLoadOptions),
                Resume = options.Resume ? 1u : 0,
                KeepSettings = options.KeepSettings ? 1u : 0,
                AllowChangedTerrain = options.AllowChangedTerrain ? 1u : 0,
                Renames = pinned.Pairs(options.Renames),
                RenameCount = (nuint)options.Renames.Count,
            };
            uint resumed;
            fixed (byte* bytes = &MemoryMarshal.GetReference(save))
            {
                Check(Native.alife_load(handle, bytes, (nuint)save.Length, &native, &resumed));
            }
            var result = new LoadResult(resumed != 0, ReadEdits(pinned));
            Loaded?.Invoke(result);
            return result;
        }

        private ScenarioEdit[] ReadEdits(PinnedArguments pinned)
        {
            uint count;
            if (Native.alife_load_edits(handle, null, 0, &count) == Status.Ok)
            {
                return Array.Empty<ScenarioEdit>();
            }
            var edits = new AlifeScenarioEdit[count];
            edits[0].Size = (uint)sizeof(AlifeScenarioEdit);
            Check(Native.alife_load_edits(handle, pinned.Array(edits), count, &count));
            return edits.Select(edit => new ScenarioEdit(edit)).ToArray();
        }
    }

    /// <summary>A world's state at one moment. It needs nothing of its world, so another thread may use it.</summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        private readonly SnapshotHandle handle;

        internal Snapshot(SnapshotHandle handle) => this.handle = handle;

        /// <summary>Writes the save.</summary>
        public byte[] ToBytes(bool compressed = true)
        {
            uint packs = compressed ? 1u : 0;
            nuint length = 0;
            Status status = Native.alife_snapshot_write(handle, packs, null, 0, &length);
            var save = new byte[length];
            fixed (byte* bytes = save)
            {
                status = status == Status.ShortBuffer ? Native.alife_snapshot_write(handle, packs, bytes, length, &length) : status;
            }
            string? cause = status == Status.Ok ? null : Native.Text(Native.alife_snapshot_error(handle));
            GC.KeepAlive(handle);
            return cause == null ? save : throw new AlifeException(status, cause);
        }

        /// <summary>Frees its memory.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>How to go back into a save. By default real groups come back as virtual, and spawn afresh.</summary>
    public sealed class LoadOptions
    {
        /// <summary>Whether to go on exactly as the saved world would have, with its bodies, observers and open tickets.</summary>
        public bool Resume { get; set; }

        /// <summary>Whether to keep the present settings, even those that play had changed in the save.</summary>
        public bool KeepSettings { get; set; }

        /// <summary>Whether to load onto maps that have changed, and plan every route again.</summary>
        public bool AllowChangedTerrain { get; set; }

        /// <summary>Each name in the save that is no longer defined, with the name that takes its place.</summary>
        public IDictionary<string, string> Renames { get; } = new Dictionary<string, string>();
    }

    /// <summary>How a load went.</summary>
    public sealed class LoadResult
    {
        internal LoadResult(bool resumed, ScenarioEdit[] edits) => (Resumed, Edits) = (resumed, edits);

        /// <summary>Whether it was an exact resume. If it was not, the world has no bodies and no observers.</summary>
        public bool Resumed { get; }

        /// <summary>How the world's definition differs from the one that the save was made under.</summary>
        public IReadOnlyList<ScenarioEdit> Edits { get; }
    }

    /// <summary>One way in which a world's definition differs from the one that its save was made under.</summary>
    public sealed class ScenarioEdit
    {
        internal unsafe ScenarioEdit(AlifeScenarioEdit edit) =>
            (Applied, Kind, Name, Detail) = (edit.Applied != 0, Native.Text(edit.Kind), Native.Text(edit.Name), Native.Text(edit.Detail));

        /// <summary>Whether it took effect.</summary>
        public bool Applied { get; }

        /// <summary>What it is to, such as <c>setting</c>, <c>site</c> or <c>force</c>.</summary>
        public string Kind { get; }

        /// <summary>Which one of those.</summary>
        public string Name { get; }

        /// <summary>What the load did, or why it did not, for people to read.</summary>
        public string Detail { get; }
    }
}
