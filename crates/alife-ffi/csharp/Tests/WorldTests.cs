using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace Alife.Tests
{
    internal static class WorldTests
    {
        public static void ARefusalNamesItsCause()
        {
            Expect.Throws<AlifeException>(() => _ = new World(new WorldDefinition("sied = 1", Convention.ZUp)), "sied");
            World world = Field.NewWorld();
            Expect.Equal(Status.Stale, Expect.Throws<AlifeException>(() => world.GetGroup(new GroupId(9)), "9").Status);
            Expect.Throws<AlifeException>(() => world.AddGroup(new NewGroup { Faction = "blue" }), "template");
            Expect.Throws<AlifeException>(() => world.AddGroup(new NewGroup { Template = "sentry", Faction = "blue" }), "pose");
            world.AddGroup(new NewGroup { Template = "sentry", Faction = "blue", Pose = new Place(0, 0, 0) });
            Expect.Throws<AlifeException>(() => _ = new TrackedObserver(world, "Bob", "bleu"), "bleu");
            Expect.Equal(0, world.GetPlayers().Length);
            Expect.Throws<ArgumentException>(() => world.SetRelation("blue", "red", double.NaN), "NaN");
            var circle = new List<object>();
            circle.Add(circle);
            Expect.Throws<ArgumentException>(() => world.Tell("nobody", new Message { Kind = "circle", Data = circle }), "holds itself");
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Advance(1), "");
        }

        public static void TextBytesAndNumbersComeBackAsTheyWent()
        {
            CultureInfo usual = CultureInfo.CurrentCulture, commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = commas;
            using World world = Field.NewWorld();
            const string Name = "Zoë \"{[\\ 🙂";
            PlayerId player = world.JoinPlayer(Name);
            world.PlacePlayer(player, new Place(10.5, 0, 20.25));
            CultureInfo.CurrentCulture = usual;
            Expect.Equal((Name, 10.5), (world.GetPlayer(player).Name, world.GetPlayer(player).Place!.Value.X));
            foreach (byte[] data in new[] { new byte[] { 0, 65, 10 }, new byte[] { 255, 0, 200 } })
            {
                world.SetData(player, data);
                Expect.True(world.GetData(player).SequenceEqual(data), "the bytes are the same");
            }
        }

        public static void AScenarioFileMayBeInAnyEncodingWithAMark()
        {
            string path = Path.GetTempFileName();
            foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode })
            {
                File.WriteAllText(path, Field.Scenario.Replace("Fort", "Fört").Replace("\n", "\r\n"), encoding);
                using var world = new World(WorldDefinition.FromFile(path, Convention.ZUp));
                Expect.Equal(1600, world.GetSite("Fört").At.X);
            }
            File.Delete(path);
        }

        public static void AHeightmapLiesWhereUnityDrawsIt()
        {
            // It rises by 10 m to the east over 400 m, and by 40 m to the north over 800 m.
            var samples = new float[33, 33];
            for (int at = 0; at < samples.Length; at++)
            {
                samples[at / 33, at % 33] = 0.1f + (0.4f * (at / 33) / 32) + (0.1f * (at % 33) / 32);
            }
            var definition = new WorldDefinition("", Convention.YUpLeftHanded) { Origin = new Place(-200, 5, 1000) };
            definition.Maps.Add(MapDefinition.FromSamples(samples, 400, 100, 800));
            definition.Maps[0].Cover = Enumerable.Repeat(Cover.Woods, definition.Maps[0].Heights!.Length).ToArray();
            definition.Maps[0].Lines.Add(new MapLine(LineKind.MainRoad, new Place(-150, 0, 1400), new Place(150, 0, 1400)));
            using var world = new World(definition);
            Expect.Equal((400.0, 800.0), (world.GetMaps()[0].Width, world.GetMaps()[0].Height));
            Ground ground = world.GetGround(new Place(100, 0, 1200))!.Value;
            Expect.Near(10 + 10 + 7.5, ground.Height, 0.1);
            Expect.True(ground.IsWooded && world.GetGround(new Place(0, 0, 1400))!.Value.IsRoad, "it has the woods and the road");
        }

        public static void ABodyWalksOverARidge()
        {
            var definition = new WorldDefinition(Field.Scenario, Convention.YUpLeftHanded);
            float[] heights = Enumerable.Range(0, 300 * 300).Select(at => at % 300 is >= 148 and < 152 ? 2f : 0).ToArray();
            definition.Maps.Add(new MapDefinition(300, 300, 10) { Heights = heights });
            using var field = new Field(new World(definition));
            GroupId team = field.Add("sentry");
            field.World.Order(team, new Order { Task = new TaskMove { To = field.World.GetSite("Fort").At } });
            double highest = 0;
            for (int second = 0; second < 200; second++)
            {
                field.Run(1);
                highest = Math.Max(highest, field.Of(team)[0]?.Pose.Y ?? 0);
            }
            Expect.Near(2, highest, 0.05);
            Expect.Near(0, field.Of(team)[0].Pose.Y, 0.05);
        }

        public static void ASnapshotIsWrittenOnAnotherThreadAndEditsAreListed()
        {
            using World world = Field.NewWorld();
            using Snapshot snapshot = world.TakeSnapshot();
            byte[] expected = world.Save();
            world.Advance(10);
            Expect.True(Task.Run(() => snapshot.ToBytes()).Result.SequenceEqual(expected), "it is the save of that moment");
            Expect.Equal(Status.BadSave, Expect.Throws<AlifeException>(() => world.Load(expected.AsSpan(0, 40)), "").Status);

            var edited = new WorldDefinition(Field.Scenario, Convention.YUpLeftHanded) { Settings = { ["spawn.radius"] = "700" } };
            using var other = new World(edited);
            Expect.True(other.Load(expected).Edits.Any(edit => edit.Name == "spawn.radius" && edit.Applied), "the edit is listed");
        }

        public static void ABehaviourKeepsItsStateThroughASave()
        {
            static World Shuttle(List<double> legs)
            {
                World world = Field.NewWorld();
                world.AddGroup(new NewGroup { Template = "fire-team", Faction = "blue", Pose = new Place(900, 0, 900), Key = "mail" });
                world.AddBehaviour(new ScriptDefinition { Name = "shuttle", Events = new object[] { "arrived" } }, turn =>
                {
                    turn.State["legs"] = turn.Number("legs") + turn.Events.Count;
                    legs.Add(turn.Number("legs"));
                    Place goal = world.GetSite(turn.Number("legs") % 2 == 0 ? "Fort" : "Port").At;
                    world.ReplaceOrders(world.GetGroup("mail").Id, new Order { Task = new TaskMove { To = goal } });
                });
                return world;
            }
            List<double> straight = new List<double>(), resumed = new List<double>();
            using World first = Shuttle(straight), second = Shuttle(resumed);
            first.Advance(3600);
            second.Load(first.Save(), new LoadOptions { Resume = true });
            first.Advance(3600);
            second.Advance(3600);
            Expect.True(resumed.Count > 0 && resumed[0] > 1 && resumed[^1] == straight[^1], "it counted on");
            Expect.Equal(first.GetStateHash(), second.GetStateHash());
        }

        public static void ABehaviourThatThrowsLosesOnlyThatTurn()
        {
            using World world = Field.NewWorld();
            int turns = 0;
            var rings = new List<object?>();
            world.Events.Behaviour += announced => rings.Add(announced.Data);
            world.AddBehaviour(new ScriptDefinition { Name = "bell" }, turn =>
            {
                (turn.State["rings"], turn.WakeIn) = (turn.Number("rings") + 1, 10);
                turn.Emit("ring", turn.Number("rings"));
                Expect.True(++turns != 2, "the rope holds");
            });
            Expect.Throws<ScriptException>(() => world.Advance(35), "`bell` failed");
            world.Advance(1);
            Expect.Equal("[1,2,3]", JsonWriter.ToText(rings));
        }

        public static void AnActivatorMakesAFarGroupReal()
        {
            using var field = new Field();
            GroupId far = field.Add("fire-team", east: 100);
            field.World.AddActivator("mast", _ => new Entity[] { far });
            field.Run(3);
            Expect.Equal(4, field.Bodies.All.Count);
        }

        public static void AMessageReachesAStockBehaviour()
        {
            using var world = new World(new WorldDefinition("preset = 'island'\nterrain.size = 6000", Convention.YUpRightHanded));
            world.Advance(1);
            string commander = world.GetCommanders()[0];
            SiteId site = world.GetSites(owner: "red")[0].Id;
            var objective = new SetObjective { Commander = commander, Site = site, Objective = Objective.Forbidden };
            world.Tell("commander", new Message { Kind = "set_objective", Data = objective });
            world.Advance(120);
            Expect.Equal(Decision.Forbidden, world.GetPlan(commander).Sites.Single(seen => seen.Site == site).Decision);
        }

        public static void TheKindsOfObserverAreInTheOrderOfTheLibrary() =>
            Expect.Equal(string.Join(" ", Enum.GetNames(typeof(AlifeObserverKind))), string.Join(" ", Enum.GetNames(typeof(ObserverKind))));
    }
}
