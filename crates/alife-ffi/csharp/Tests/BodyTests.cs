using System;
using System.Collections.Generic;
using System.Linq;

namespace Alife.Tests
{
    internal static class BodyTests
    {
        public static void AGroupAppearsWalksInFormationAndGoesBack()
        {
            using var field = new Field();
            int spawned = 0, removed = 0, arrivals = 0;
            field.Bodies.Spawned += _ => spawned++;
            field.Bodies.Removed += _ => removed++;
            field.World.Events.Arrived += _ => arrivals++;
            GroupId team = field.Add("fire-team");
            field.World.Order(team, new Order { Task = new TaskMove { To = field.World.GetSite("Fort").At } });
            field.Run(240);
            Expect.Equal((4, 1), (spawned, arrivals));
            Expect.Near(1600, field.World.GetGroup(team).Pose.X, 30);
            Expect.Equal(4, field.Of(team).Select(body => (Math.Round(body.Pose.X), Math.Round(body.Pose.Z))).Distinct().Count());
            field.PlayerAt = new Place(100, 0, 100);
            field.Run(5);
            Expect.Equal((4, 0), (removed, field.Bodies.All.Count));
        }

        public static void TheDeadStayDeadAndTheirKillerIsKnown()
        {
            using var field = new Field();
            var killed = new List<EventKilled>();
            var died = new List<RealBody>();
            field.World.Events.Killed += killed.Add;
            field.Bodies.Died += died.Add;
            GroupId team = field.Add("fire-team", side: "red");
            field.Run(3);
            RealBody[] bodies = field.Of(team);
            bodies[0].Hurt(2, field.Player.Player);
            bodies[1].Health = 0.5;
            bodies[2].Delete();
            field.Run(1);
            Expect.Equal(field.Player.Player, killed.Single().By?.Player);
            Expect.True(died.Single() == bodies[0] && bodies[0].IsDead && bodies[0].Goal == null, "the first is dead");
            Expect.Equal(3, field.Bodies.All.Count);

            field.World.Load(field.World.Save());
            Expect.Equal(0, field.Bodies.All.Count);
            field.Run(3);
            Expect.Equal(2, field.Bodies.All.Count);
            Expect.Near(0.5, field.Bodies.Find(bodies[1].Id)!.Health, 0.01);
        }

        public static void CommandsReachRealBodies()
        {
            using var field = new Field();
            GroupId squad = field.Add("motorised-squad");
            field.Run(3);
            RealBody rider = field.Of(squad)[1], vehicle = rider.Aboard!;
            Expect.Equal(field.Of(squad)[0].Aboard, rider.Route.Leader);
            field.World.SetHealth(rider.Id.Member!.Value, 0.25);
            field.World.Dismount(squad);
            field.World.SetFaction(squad, "red");
            field.Run(1);
            Expect.Near(0.25, rider.Health, 0.01);
            Expect.True(rider.Aboard == null && rider.Side == "red", "it is on foot and red");
            Expect.Equal(field.World.GetVehicle(vehicle.Id.Vehicle!.Value).Group, vehicle.Group);

            field.World.Kill(rider.Id.Member!.Value);
            field.Run(1);
            Expect.True(field.Bodies.Find(rider.Id) == null, "one that a command kills is removed");
        }

        public static void ABodyWhosePoseIsRefusedCanStillDieAndStopsNoFrame()
        {
            using var field = new Field();
            GroupId team = field.Add("fire-team");
            field.Run(3);
            RealBody body = field.Of(team)[1];
            double before = field.World.GetSummary().Time;
            (body.Pose, body.Health) = (new Place(double.NaN, 0, 0), 0);
            Expect.Throws<AlifeException>(() => field.Bodies.Advance(1), body.Id.ToString());
            Expect.True(body.IsDead && field.World.GetSummary().Time > before, "it died and time passed");
        }

        public static void ASpawnThatThrowsIsTriedAgain()
        {
            using var field = new Field();
            int attempts = 0;
            field.Bodies.Spawned += _ => Expect.True(attempts++ > 0, "there is a prefab");
            field.Add("fire-team");
            Expect.Throws<InvalidOperationException>(() => field.Run(3), "prefab");
            field.Run(10);
            Expect.Equal((5, 4), (attempts, field.Bodies.All.Count));
        }

        public static void AResumeBringsTheSameBodiesBackAtOnce()
        {
            using var field = new Field();
            field.Add("motorised-squad");
            field.Run(3);
            string Listed() => string.Join(" ", field.Bodies.All.Select(body => $"{body.Id}{body.Incarnation}{body.Aboard?.Id}").OrderBy(line => line));
            string before = Listed();
            Expect.True(field.World.Load(field.World.Save(), new LoadOptions { Resume = true }).Resumed, "it resumed");
            Expect.True(before.Length > 0, "there were bodies");
            Expect.Equal(before, Listed());
        }

        public static void UnitsThatTheGameHasAreNotSpawnedAgain()
        {
            using var field = new Field();
            field.Bodies.Spawned += _ => Expect.True(false, "nothing spawns");
            RealBody[] own = field.Bodies.HandOver(field.Add("fire-team"));
            field.Run(3);
            Expect.Equal((4, 4), (own.Length, field.Bodies.All.Count));
        }

        public static void AnObserverThatIsDisposedOfHoldsNothing()
        {
            using var field = new Field();
            field.Run(1);
            field.Player.Dispose();
            field.Player.Dispose();
            Expect.Equal((0, false), (field.World.GetObservers().Length, field.World.GetPlayers().Single().IsOnline));
        }

        public static void ASaveHasWhatWasJustChangedAndThePlayerComesBackOnFoot()
        {
            using var field = new Field();
            GroupId team = field.Add("fire-team");
            VehicleId car = field.World.AddVehicle(new NewVehicle { Kind = "car", Pose = new Place(1505, 0, 1500) });
            field.Run(3);
            field.Player.Aboard = field.Bodies.Find(car);
            Expect.Equal(car, field.World.GetPlayers()[0].Aboard);
            field.Of(team)[1].Health = 0;
            field.World.Load(field.World.Save());
            Expect.Equal((3, null), (field.World.GetGroup(team).Members.Length, field.World.GetPlayers()[0].Aboard));
        }

        public static void ARealGroupGoesThroughAGate()
        {
            using var field = new Field(new World(new WorldDefinition(Field.Scenario + "map = [{ name = 'cave', open = [200, 200] }]", Convention.YUpLeftHanded)));
            MapId cave = field.World.GetMaps()[1].Id;
            field.World.AddGate(new Gate { From = new Place(1440, 0, 1500), To = new Place(20, 0, 50, map: cave) });
            GroupId team = field.Add("fire-team");
            field.World.Pin(team);
            field.World.Order(team, new Order { Task = new TaskMove { To = new Place(150, 0, 50, map: cave) } });
            field.Run(200);
            Expect.True(field.Of(team).All(body => body.Pose.Map == cave && Math.Abs(body.Pose.X - 150) < 40), "all are at the goal");
        }

        public static void AFrameMakesNoGarbage()
        {
            using var field = new Field();
            int arrivals = 0;
            field.World.Events.Arrived += _ => arrivals++;
            field.World.Events.OrderEnded += _ => { };
            Place[] lap = { new Place(1400, 0, 1500), new Place(1480, 0, 1500) };
            field.World.Order(field.Add("rifle-squad"), new Order { Task = new TaskPatrol { Places = lap }, Repeats = true });
            field.Run(200);
            arrivals = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            field.Run(200);
            Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Expect.True(arrivals > 0, "events were raised meanwhile");
        }
    }
}
