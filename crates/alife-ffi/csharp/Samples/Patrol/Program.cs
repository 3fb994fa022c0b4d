using System;
using Alife;

using var world = new World(new WorldDefinition("preset = 'island'", Convention.YUpLeftHanded));
var bodies = new RealBodies(world);
using var player = new TrackedObserver(world, "Ann", "blue");

int spawned = 0;
bodies.Spawned += body => spawned++; // Make your game's object here, and keep it in body.Tag.
world.Events.Captured += captured => Console.WriteLine($"{captured.Side} took {world.GetSite(captured.Site).Name}");

Place home = world.GetSites(owner: "blue")[0].At;
GroupId escort = world.AddGroup(new NewGroup { Template = "fire-team", Faction = "blue", Pose = home });
world.Order(escort, new Order { Task = new TaskMove { To = world.GetSites(owner: "red")[0].At }, Pace = Pace.Fast });

for (int frame = 0; frame < 36_000; frame++)
{
    player.MoveTo(home, 0.1);
    foreach (RealBody body in bodies.All)
    {
        body.Walk(0.1); // Or steer your own object to body.Goal, and set body.Pose.
    }
    bodies.Advance(0.1);
}
Console.WriteLine($"{spawned} bodies appeared in an hour. The save has {world.Save().Length} bytes.");
