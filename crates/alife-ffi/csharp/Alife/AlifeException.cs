using System;

namespace Alife
{
    /// <summary>The world refused a call, and changed nothing. The message names the cause.</summary>
    public sealed class AlifeException : Exception
    {
        internal AlifeException(Status status, string cause) : base(cause) => Status = status;

        /// <summary>What sort of refusal it is.</summary>
        public Status Status { get; }
    }
}
