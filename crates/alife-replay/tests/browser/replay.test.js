import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { BROWSER_NAMES, Viewer, addressOf, alife, folder, launch, record } from "./browser.js";

const HOSTILE = "</script><b>";
const SKIRMISH = "skirmish.toml --for 20m";
const WAR = "island --set terrain.size=6000 --set groups=60";
const OUTBREAK = "outbreak --for 40m";
/** The lines of an explanation that say why a group does what it does. */
const REASON = /^(Stance|Diverted|Errand|On the board|Role): |^Leased to |^A wall or water /;

for (const name of BROWSER_NAMES) describe(name, () => {
  let browser, opened = [];

  async function open(address, size) {
    opened.push(await Viewer.open(browser, address, size));
    return opened.at(-1);
  }

  before(async () => (browser = await launch(name)));
  afterEach(async () => {
    const viewers = opened;
    opened = [];
    for (const viewer of viewers) await viewer.page.close();
    assert.deepEqual(viewers.flatMap((viewer) => viewer.complaints), []);
  });
  after(() => browser.close());

  test("it plays and pauses, and ends with the figures that the run reported", async () => {
    const { address, report } = record(SKIRMISH);
    const viewer = await open(address);
    const first = await viewer.picture();
    assert.equal(await viewer.text("#clock"), "0:00:00");
    await viewer.click("#play");
    await viewer.page.waitForFunction(() => !document.getElementById("clock").value.startsWith("0:00:0"));
    await viewer.press(" ");
    const paused = await viewer.text("#clock");
    await viewer.redrawn();
    assert.deepEqual([await viewer.text("#play"), await viewer.text("#clock")], ["Play", paused]);
    assert.ok((await viewer.picture()) !== first);
    await viewer.press("End");
    assert.ok(report.members.dead > 0);
    assert.deepEqual((await viewer.texts("#side-rows td:nth-child(2)")).map(Number), report.sides.map((side) => side.members));
  });

  test("the address names the moment and the selection, and opens them again", async () => {
    const viewer = await open(record(SKIRMISH).address);
    await viewer.enter("#clock", "0:12:34");
    await viewer.clickMap(500, 2000);
    const panel = await viewer.text("#group");
    assert.match(panel, /blue rifle-squad 1\s+real .*wanted by player.*orders.*members.*rifleman/is);
    assert.doesNotMatch(panel, /observer/);
    await viewer.page.waitForFunction(() => location.hash === "#t=754&group=1");
    const address = await viewer.page.evaluate(() => location.href);
    const again = await open(address);
    assert.deepEqual([await again.text("#clock"), await again.text("#group")], ["0:12:34", panel]);
    for (const [time, shown] of [["20m", "0:20:00"], ["0:10:00", "0:10:00"], ["1m30s", "0:01:30"], ["65", "0:01:05"]]) {
      await again.goTo(`t=${time}`);
      assert.equal(await again.text("#clock"), shown);
    }
    for (const [hash, notice] of [["t=soon", /not a time/], ["t=9h", /runs from 0:00:00 to 0:20:00/], ["t=5&group=99", /no group 99/]]) {
      await again.goTo(hash);
      assert.match(await again.text("#notice"), notice);
    }
  });

  test("an address that is typed just as the page writes its own is obeyed", async () => {
    const viewer = await open(record(SKIRMISH).address);
    await viewer.page.evaluate(async () => {
      const { writeAddress } = await import("#address");
      const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
      location.hash = "t=65";
      writeAddress();
      await followed;
    });
    await viewer.redrawn();
    assert.equal(await viewer.text("#clock"), "0:01:05");
  });

  for (const [scenario, length, times] of [[WAR, "40m", [60, 1160, 2400]], ["zone", "20m", [300, 1160]]]) {
    test(`every group's reasons are those of explain, in ${scenario}`, async () => {
      const viewer = await open(record(`${scenario} --for ${length}`).address);
      let errands = 0;
      for (const time of times) {
        const { groups } = alife(`explain ${scenario} --at ${time}s --all`);
        const shown = await viewer.page.evaluate(async (time, ids) => {
          const [{ drawInspector }, { groupsById }, { seek, select }] = await Promise.all(["#inspector", "#recording", "#state"].map((it) => import(it)));
          const panels = [];
          for (const id of ids) {
            seek(time);
            select({ group: groupsById.get(id) });
            drawInspector();
            panels.push([...document.querySelectorAll("#group li")].map((line) => line.textContent));
          }
          return panels;
        }, time, groups.map(({ group }) => group));
        groups.forEach(({ group, why, role }, at) => {
          const lines = [...why.split("\n"), ...(role ? [`Role: ${role}.`] : [])];
          const stage = (all) => all.find((line) => line.startsWith("Spawn: ")).split(/[ ,:.]+/)[1];
          assert.deepEqual(shown[at].filter((line) => REASON.test(line)), lines.filter((line) => REASON.test(line)), `group ${group} at ${time}`);
          assert.equal(stage(shown[at]), stage(lines), `group ${group} at ${time}`);
          errands += why.includes("\nErrand: ");
        });
      }
      assert.ok(errands > 50, `${errands} errands`);
    });
  }

  test("the list has every event from the start, and keeps them when one is clicked", async () => {
    const { address, report } = record(`${WAR} --for 40m`);
    const viewer = await open(address);
    for (const kind of await viewer.texts("#kinds [aria-pressed=true]")) if (kind !== "captures") await viewer.click("#kinds button", kind);
    const captures = await viewer.texts("#feed button");
    assert.ok(captures.length > 1 && captures.length === report.sites.captured, `${captures.length} captures`);
    await viewer.click("#feed button", captures[0]);
    assert.deepEqual([await viewer.texts("#feed button"), await viewer.texts("#feed [aria-current]")], [captures, [captures[0]]]);
    assert.match(await viewer.text("#group"), /owners.*taken by.*garrison/is);
    // The pointer is still over the list.
    await viewer.enter("#clock", "40m");
    assert.deepEqual(await viewer.texts("#feed [aria-current]"), [captures.at(-1)]);
  });

  test("operations are marked, say why, and are in the report with the kills", async () => {
    const { address, report: { report } } = record(`${WAR} --for 40m`);
    const viewer = await open(address);
    const assault = report.operations.find(({ kind }) => kind === "assault");
    for (let presses = 0; presses < 30 && !(await viewer.text("#group")).includes(assault.reason); presses++) await viewer.click("#next");
    assert.match(await viewer.text("#group"), new RegExp(`assault: ${assault.site}.*phases.*cost`, "is"));
    const drawn = await viewer.text("#clock");
    await viewer.press("k", "j");
    assert.equal(await viewer.text("#clock"), drawn);
    await viewer.click("#show-report");
    const counts = await viewer.texts("[aria-label='Who killed whom'] td:last-child");
    assert.ok(counts.length > 0);
    assert.deepEqual(counts.map(Number), report.kills.map(({ count }) => count));
  });

  test("each key that changes the view changes the picture, and can be undone", async () => {
    const cases = [
      [SKIRMISH, "t=300", { r: ["r"], x: ["x"], l: ["l"], p: ["p"], d: ["d", "d"], m: ["m"], "+": ["0"], ArrowLeft: ["0"] }],
      [`${WAR} --for 40m`, "t=600", { b: ["b"], o: ["o"], q: ["q"], v: ["v", "v"] }],
    ];
    for (const [options, hash, undone] of cases) {
      const viewer = await open(`${record(options).address}#${hash}`);
      const plain = await viewer.picture();
      for (const [key, undo] of Object.entries(undone)) {
        await viewer.press(key);
        assert.ok((await viewer.picture()) !== plain, `${key} did nothing`);
        await viewer.press(...undo);
        assert.ok((await viewer.picture()) === plain, `${key} was not undone`);
      }
      await viewer.press("g");
      assert.ok((await viewer.picture()) !== plain, "g did nothing");
    }
  });

  test("users' names stay text, and Find takes them", async () => {
    const viewer = await open(`${record(SKIRMISH).address}#t=20m`);
    await viewer.enter("#find", "script");
    assert.ok((await viewer.text("#group")).startsWith(HOSTILE));
    assert.equal(await viewer.text("#title"), `Żebbuġ ${HOSTILE}`);
    await viewer.click("#show-report");
    assert.ok((await viewer.text("#side-rows")).includes("<img src=x>") && (await viewer.text("#report")).includes("<img src=x>"));
    assert.deepEqual(await viewer.texts("img, #group b"), []);
  });

  test("a group that was destroyed has no members and no orders", async () => {
    const { address } = record("skirmish.toml --set force.3.template=sentry --for 20m");
    const viewer = await open(`${address}#t=20m`);
    await viewer.click("#feed .losses");
    const panel = await viewer.text("#group");
    assert.match(panel, /destroyed by .*members: 0/is);
    assert.doesNotMatch(panel, /orders/i);
  });

  test("the view goes through a gate with the selected group, and on a click", async () => {
    const viewer = await open(`${record("gates.toml --for 5m").address}#t=10&group=1`);
    assert.match(await viewer.text("#group"), /move to 900,500 on sector-2/);
    await viewer.click("#follow");
    await viewer.enter("#clock", "4m");
    assert.deepEqual([await viewer.text("#map"), await viewer.texts("#follow[aria-pressed=true]")], ["1", ["Follow"]]);
    assert.match(await viewer.text("#notice"), /is now on sector-2/);
    await viewer.press("0");
    await viewer.clickMap(10, 500);
    assert.equal(await viewer.text("#map"), "0");
    await viewer.clickMap(300, 300);
    assert.match(await viewer.text("#group"), /Depot.*held by blue.*40 fuel/s);
  });

  test("a town is marked and counted when it falls, and caches are no landmarks", async () => {
    const viewer = await open(record(OUTBREAK).address);
    assert.equal(await viewer.text("#fallen"), "0");
    for (const kind of await viewer.texts("#kinds [aria-pressed=true]")) if (kind !== "captures") await viewer.click("#kinds button", kind);
    await viewer.click("#feed button", "falls to the outbreak");
    assert.equal(await viewer.text("#fallen"), "1");
    assert.match(await viewer.text("#group"), /fallen to the outbreak/);
    const named = await viewer.page.evaluate(() => import("#recording").then(({ recording: { sites, feed }, isCache }) => (
      sites.filter(isCache).map(({ name }) => feed.losses.kept.some(({ text }) => text.includes(name))))));
    assert.ok(named.length > 0 && !named.includes(true));
  });

  test("the keyboard alone will do", async () => {
    const viewer = await open(`${record(SKIRMISH).address}#group=1`, [1280, 480]);
    await viewer.press("Tab");
    assert.equal(await viewer.focus(), "play");
    await viewer.page.focus("#routes");
    await viewer.press(" ");
    assert.deepEqual([await viewer.texts("#routes[aria-pressed=true]"), await viewer.text("#play")], [["Routes"], "Play"]);
    await viewer.press("/", "Escape", "t");
    await viewer.page.keyboard.type("5m");
    await viewer.press("Enter", "Escape");
    assert.deepEqual([await viewer.text("#clock"), await viewer.focus()], ["0:05:00", "BODY"]);
    await viewer.page.focus("#group");
    await viewer.press("End");
    await viewer.page.waitForFunction(() => document.getElementById("group").scrollTop > 0);
    await viewer.page.focus("#feed [tabindex='0']");
    await viewer.press("Home", "ArrowDown", "Enter");
    assert.ok(await viewer.page.evaluate(() => document.activeElement === document.querySelectorAll("#feed button")[1]));
  });

  test("nothing covers the map, and the slider is wide, on a laptop and on a phone", async () => {
    for (const size of [[1280, 720], [390, 844]]) {
      const viewer = await open(record("zone --for 20m").address, size);
      const map = await viewer.box("#stage");
      for (const other of ["#tools", "#legend", "footer", "aside"]) {
        const { left, right, top, bottom } = await viewer.box(other);
        assert.ok(left >= map.right - 1 || right <= map.left + 1 || top >= map.bottom - 1 || bottom <= map.top + 1, other);
      }
      assert.ok(map.height >= 380 && map.right <= size[0] && (await viewer.box("#scrub")).width > 300);
      assert.match(await viewer.text("#legend"), /site.*gate.*death/s);
    }
  });

  test("a file that is cut short or damaged says so", async () => {
    const whole = readFileSync(join(folder, record(SKIRMISH).file), "utf8");
    const data = whole.indexOf("octet-stream") + 200;
    const cut = [whole.indexOf("<style>") + 99, data, whole.length - 5000].map((length) => [whole.slice(0, length), /cut short/]);
    for (const [text, message] of [...cut, [whole.slice(0, data) + whole.slice(data + 400), /damaged/]]) {
      writeFileSync(join(folder, "cut.html"), text);
      const page = await browser.newPage();
      await page.goto(addressOf("cut.html"));
      assert.match(await (await page.waitForSelector("#failure")).evaluate((element) => element.innerText), message);
      await page.close();
    }
  });

  test("a save is drawn by itself, and with its scenario", async () => {
    const { sides } = alife(`run ${WAR} --for 5m --save war.save`);
    for (const [file, options] of [["bare.html", ""], ["whole.html", ` --scenario ${WAR}`]]) {
      alife(`inspect war.save --html ${file}${options}`);
      const viewer = await open(`${addressOf(file)}#group=1`);
      assert.deepEqual((await viewer.texts("#side-rows td:nth-child(2)")).map(Number), sides.map((side) => side.members));
      assert.match(await viewer.text("#group"), options ? /Errand: .*members/is : /orders.*members/is);
    }
  });

  test("a horde is on the map from when it forms until it is gone", async () => {
    const viewer = await open(record("horde.toml --for 7m").address);
    await viewer.press("x", "p");
    const plain = await viewer.picture();
    await viewer.press("End");
    assert.ok((await viewer.picture()) === plain);
    await viewer.click("#feed .hordes", "a horde of 12 forms at Farm");
    await viewer.settled();
    await viewer.press("0");
    assert.ok((await viewer.picture()) !== plain);
  });

  test("a side that remembers no danger shows its losses instead", async () => {
    const viewer = await open(record("skirmish.toml --set routes.memory=off --for 10m").address);
    const early = await viewer.picture();
    await viewer.press("d");
    assert.ok((await viewer.picture()) === early);
    await viewer.press("End");
    const blue = await viewer.picture();
    await viewer.press("d");
    assert.ok((await viewer.picture()) !== blue);
  });

  test("a thinned world says so", async () => {
    const viewer = await open(record("crowd.toml --for 2s").address);
    assert.match(await viewer.text("#thinned"), /1 in 2 groups/);
  });

  test("the last minutes of a C host's game open", { skip: !process.env.HOST_REPLAY && "HOST_REPLAY names no page" }, async () => {
    writeFileSync(join(folder, "host.html"), readFileSync(process.env.HOST_REPLAY));
    const viewer = await open(addressOf("host.html"));
    const first = await viewer.text("#clock");
    assert.deepEqual([await viewer.text("#title"), first === "0:00:00"], ["A walk", false]);
    await viewer.press("End", "n");
    assert.notEqual(await viewer.text("#clock"), first);
    assert.match(await viewer.text("#group"), /fire-team|motorised-squad/);
  });
});
