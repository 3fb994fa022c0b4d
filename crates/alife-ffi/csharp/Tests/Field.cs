using System;
using System.Linq;

namespace Alife.Tests
{
    /// <summary>An open field in Unity's axes, with a player in the middle and a game whose bodies walk.</summary>
    internal sealed class Field : IDisposable
    {
        internal const string Scenario = @"
terrain.open = [3000, 3000]
spawn = { radius = 500, group_interval = '0s', member_interval = '0s', guards.pop_in = 0 }
side = [{ name = 'blue', enemies = ['red'] }, { name = 'red' }]
site = [{ name = 'Fort', at = [1600, 1500] }, { name = 'Port', at = [200, 200] }]
";

        internal Field(World? world = null)
        {
            World = world ?? NewWorld();
            Bodies = new RealBodies(World);
            Player = new TrackedObserver(World, "Ann", "blue");
        }

        internal World World { get; }

        internal RealBodies Bodies { get; }

        internal TrackedObserver Player { get; }

        internal Place PlayerAt { get; set; } = new Place(1500, 0, 1500);

        internal static World NewWorld() => new World(new WorldDefinition(Scenario, Convention.YUpLeftHanded));

        public void Dispose() => World.Dispose();

        internal GroupId Add(string template, double east = 1400, string side = "blue") =>
            World.AddGroup(new NewGroup { Template = template, Faction = side, Pose = new Place(east, 0, 1500) });

        internal RealBody[] Of(GroupId group) => World.GetGroup(group).Members.Select(member => Bodies.Find(member)!).ToArray();

        internal void Run(double seconds)
        {
            const double Frame = 0.1;
            for (int frame = 0; frame < Math.Round(seconds / Frame); frame++)
            {
                Player.MoveTo(PlayerAt, Frame);
                foreach (RealBody body in Bodies.All)
                {
                    body.Walk(Frame);
                }
                Bodies.Advance(Frame);
            }
        }
    }
}
