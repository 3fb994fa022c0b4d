// Times the frames of hosts/frame/frame.toml, and prints the microseconds of each. `cargo xtask bench frame` runs it.
using System;
using System.Diagnostics;
using Alife;

const double Frame = 1.0 / 60;
using var world = new World(WorldDefinition.FromFile(args[0], Convention.YUpLeftHanded));
var bodies = new RealBodies(world);
var player = new TrackedObserver(world);
var middle = new Place(2000, 0, 2000);
while (bodies.All.Count < 1000)
{
    player.MoveTo(middle, Frame);
    bodies.Advance(Frame);
}
for (int frame = 0; frame < 3600; frame++)
{
    long start = Stopwatch.GetTimestamp();
    player.MoveTo(middle, Frame);
    foreach (RealBody body in bodies.All)
    {
        body.Pose = new Place(body.Pose.X + (frame % 2 == 0 ? 0.02 : -0.02), body.Pose.Y, body.Pose.Z);
    }
    bodies.Advance(Frame);
    Console.WriteLine((Stopwatch.GetTimestamp() - start) * 1_000_000 / Stopwatch.Frequency);
}
