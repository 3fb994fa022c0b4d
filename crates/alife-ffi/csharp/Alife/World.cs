using System;

namespace Alife
{
    /// <summary>
    /// A living world. One thread at a time may use it. A call that the world refuses throws an
    /// <see cref="AlifeException"/>. Positions are in your axes, other lengths in metres, and times in seconds.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private const int LongestError = 64 * 1024;

        private readonly WorldHandle handle;

        /// <summary>Makes a world, which can take seconds on a big map. Any thread may do so.</summary>
        /// <exception cref="AlifeException">The definition has mistakes. The message has a line for each.</exception>
        public World(WorldDefinition definition)
        {
            Native.CheckVersion();
            using var pinned = new PinnedArguments();
            AlifeDefinition native = definition.ToNative(pinned);
            byte* error = pinned.Array(new byte[LongestError]);
            Status status = Native.alife_create(&native, out handle, error, LongestError);
            if (status != Status.Ok)
            {
                throw new AlifeException(status, Native.Text(error));
            }
        }

        /// <summary>What happens in the world. <see cref="Advance"/> raises these.</summary>
        public WorldEvents Events { get; } = new WorldEvents();

        /// <summary>What the world asks of your game. <see cref="RealBodies"/> looks after most of these for you.</summary>
        public WorldRequests Requests { get; } = new WorldRequests();

        /// <summary>Who gives the commands, which matters while a group is leased. With none, it is the game, or in its turn a script.</summary>
        public string? Controller { get; set; }

        internal bool IsDisposed => handle.IsClosed;

        internal ulong TrackedObservers { get; set; }

        /// <summary>Frees the world. Any later call throws an <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Gives a command. Each also has a method of its own.</summary>
        public Reply Apply(ICommand command) => Apply(JsonWriter.ToText(command));

        /// <summary>Gives a command in any spelling of the protocol, such as <c>{"order": {"group": "mail", "order": {"move": "Fort"}}}</c>.</summary>
        public Reply Apply(string json)
        {
            using var pinned = new PinnedArguments();
            byte* data;
            Check(Native.alife_apply(handle, pinned.Text(Controller), pinned.Text(json), &data));
            Reply reply = Protocol.ReadReply(new Data(data));
            GC.KeepAlive(handle);
            return reply;
        }

        /// <summary>Asks a question in any spelling of the protocol. The answer has the type that the question's own method gives.</summary>
        public object? Ask(string json)
        {
            using var pinned = new PinnedArguments();
            byte* data;
            Check(Native.alife_ask(handle, pinned.Text(json), &data));
            object? answer = Protocol.ReadAnswer(new Data(data));
            GC.KeepAlive(handle);
            return answer;
        }

        /// <summary>The site with this name or key.</summary>
        public SiteInfo GetSite(string name) => (SiteInfo)Ask(new JsonWriter().Begin().Field("site", name).End())!;

        /// <summary>The group with this key.</summary>
        public GroupInfo GetGroup(string key) => (GroupInfo)Ask(new JsonWriter().Begin().Field("group", key).End())!;

        /// <summary>Says where the south-west corner of a place's map is from now on, as after an origin shift.</summary>
        public void SetOrigin(Place origin) => Check(Native.alife_set_origin(handle, &origin));

        private object? Ask(JsonWriter question) => Ask(question.ToString());

        private void Check(Status status)
        {
            if (status != Status.Ok)
            {
                string cause = Native.Text(Native.alife_error(handle));
                GC.KeepAlive(handle);
                throw new AlifeException(status, cause);
            }
        }

        /// <summary>As <see cref="Check"/>, but gives false for something that the world no longer has.</summary>
        private bool CheckUnlessStale(Status status)
        {
            if (status == Status.Stale)
            {
                return false;
            }
            Check(status);
            return true;
        }
    }
}
