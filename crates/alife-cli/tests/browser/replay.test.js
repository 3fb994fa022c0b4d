import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, openReplay } from "./browser.js";

const HOSTILE = "</script><b>";
let browser, page, report, complaints;

before(async () => {
  browser = await launch();
  const scenario = fileURLToPath(new URL("skirmish.toml", import.meta.url));
  ({ page, report, complaints } = await openReplay(browser, scenario, "--for", "20m"));
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => browser.close());

const redrawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const text = (selector) => page.locator(selector).innerText();
const picture = () => page.evaluate(() => ["ground", "marks"].map((id) => document.getElementById(id).toDataURL()).join());

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await redrawn();
}

/** Clicks where a point of the first map, 4 km square, falls when it is fitted. */
async function clickMap(x, y) {
  const { width, height } = await page.locator("#marks").boundingBox();
  // A map with no terrain is fitted with a margin.
  const scale = (0.8 * Math.min(width, height)) / 4000;
  await page.mouse.click(width / 2 + (x - 2000) * scale, height / 2 - (y - 2000) * scale);
  await redrawn();
}

test("it plays, pauses and scrubs", async () => {
  const first = await picture();
  assert.equal(await text("#clock"), "0:00:00");
  await page.click("#play");
  await page.locator("#clock", { hasNotText: "0:00:0" }).waitFor();
  await press(" ");
  const paused = await text("#clock");
  await redrawn();
  assert.deepEqual([await text("#play"), await text("#clock")], ["Play", paused]);
  assert.ok((await picture()) !== first);
  await page.locator("#scrub").fill("600");
  await redrawn();
  assert.equal(await text("#clock"), "0:10:00");
});

test("it ends with the figures that the run reported", async () => {
  await press("End");
  const members = await page.locator("#side-rows td:nth-child(2)").allInnerTexts();
  assert.ok(report.members.dead > 0);
  assert.equal(members.reduce((sum, cell) => sum + Number(cell), 0), report.members.alive);
});

test("a click selects a group, and shows its members, orders and reasons", async () => {
  await press("End", "0");
  await clickMap(500, 2000);
  assert.match(await text("#group"), /blue rifle-squad \d+\s+real .*claimed by observer.*orders.*members.*rifleman/is);
  await clickMap(3800, 500);
  assert.match(await text("#group"), /Click a group/);
  await press("n");
  assert.match(await text("#group"), /rifle-squad/);
  await press("Escape");
});

test("an event jumps to its place and time, and users' names stay text", async () => {
  await press("End", "0");
  const capture = page.locator("#feed .captures").last();
  assert.ok((await capture.innerText()).includes(`takes ${HOSTILE}`));
  const time = await capture.locator("time").innerText();
  await capture.click();
  await redrawn();
  assert.ok(Number((await text("#clock")).replaceAll(":", "")) - Number(time.replaceAll(":", "")) <= 41);
  const middle = await page.evaluate(() => import("#state").then(({ camera }) => [camera.x, camera.y]));
  assert.deepEqual(middle, [2000, 3400]);
  assert.equal(await text("#title"), `Żebbuġ ${HOSTILE}`);
  assert.ok((await text("#side-rows")).includes("<img src=x>"));
  assert.equal(await page.locator("b, img").count(), 0);
});

test("each key that changes the view changes the picture, and can be undone", async () => {
  await page.locator("#scrub").fill("300");
  await page.locator("#scrub").blur();
  await page.waitForTimeout(1300);
  await press("0");
  const plain = await picture();
  const undone = { r: ["r"], x: ["x"], l: ["l"], d: ["d", "d"], m: ["m"], "+": ["0"], ArrowLeft: ["0"] };
  for (const [key, undo] of Object.entries(undone)) {
    await press(key);
    assert.ok((await picture()) !== plain, `${key} did nothing`);
    await press(...undo);
    assert.ok((await picture()) === plain, `${key} was not undone`);
  }
  assert.equal(await page.locator("#thinned").isVisible(), false);
});

test("an island loads, and shows its route grid", async () => {
  ({ page, complaints } = await openReplay(browser, "--set", "terrain.size=4000", "--for", "1m"));
  const plain = await picture();
  await press("g");
  assert.ok((await picture()) !== plain);
});

test("a side that remembers no danger shows its losses instead", async () => {
  const scenario = fileURLToPath(new URL("skirmish.toml", import.meta.url));
  ({ page, complaints } = await openReplay(browser, scenario, "--set", "routes.memory=off", "--for", "10m"));
  await press("End");
  const plain = await picture();
  await press("d");
  const blue = await picture();
  await press("d");
  assert.ok(blue !== plain || (await picture()) !== plain);
  await press("Home");
  const early = await picture();
  await press("d");
  assert.ok((await picture()) === early);
});

test("a horde is on the map from when it forms until it is gone", async () => {
  const scenario = fileURLToPath(new URL("horde.toml", import.meta.url));
  ({ page, complaints } = await openReplay(browser, scenario, "--for", "7m"));
  const plain = await picture();
  await press("End");
  assert.ok((await picture()) === plain);
  await page.locator("#feed .hordes", { hasText: "the horde of Farm is gone" }).waitFor();
  await page.locator("#feed .hordes", { hasText: "a horde of 12 forms at Farm" }).click();
  await page.waitForTimeout(1300);
  await press("0");
  assert.ok((await picture()) !== plain);
});

test("a thinned world says so", async () => {
  const crowd = fileURLToPath(new URL("crowd.toml", import.meta.url));
  ({ page, complaints } = await openReplay(browser, crowd, "--for", "2s"));
  assert.match(await text("#thinned"), /1 in 2 groups/);
});
