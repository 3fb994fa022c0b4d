using System;
using System.Runtime.InteropServices;

namespace Alife
{
    internal static unsafe partial class Native
    {
        private const string Library = "alife_ffi";

        /// <summary>Refuses a library whose structs are not laid out as this assembly reads them.</summary>
        internal static void CheckVersion()
        {
            if (IntPtr.Size != 8)
            {
                throw new PlatformNotSupportedException("alife needs a 64-bit process");
            }
            if (alife_abi_version() < AbiVersion || alife_fits_protocol(Protocol.Size, Protocol.Fingerprint) == 0)
            {
                throw new NotSupportedException($"the library {Library} is older than this assembly; use the one from the same package");
            }
        }

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
    }

    internal sealed class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.alife_destroy(handle);
            return true;
        }
    }

    internal sealed class SnapshotHandle : SafeHandle
    {
        public SnapshotHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.alife_snapshot_destroy(handle);
            return true;
        }
    }
}
