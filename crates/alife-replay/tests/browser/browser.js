// Makes replays with the `alife` that ALIFE names, and opens them from disk in a headless browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const BROWSERS = {
  Chromium: {
    setting: "CHROMIUM",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    options: {
      browser: "chrome",
      args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    },
  },
  Firefox: { setting: "FIREFOX", programs: ["firefox-esr", "firefox"], options: { browser: "firefox" } },
};
export const BROWSER_NAMES = Object.keys(BROWSERS);

export const folder = mkdtempSync(join(tmpdir(), "alife-replay-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const made = new Map();

export function launch(name) {
  const { setting, programs, options } = BROWSERS[name];
  const onPath = process.env.PATH.split(delimiter).flatMap((place) => programs.map((program) => join(place, program)));
  const executablePath = process.env[setting] ?? onPath.find(existsSync);
  if (!executablePath) throw new Error(`install ${name}, or name it in ${setting}`);
  return puppeteer.launch({ executablePath, ...options });
}

/** The JSON that a command prints. Each is run only once. A `.toml` is one of those beside this file. */
export function alife(line) {
  if (!process.env.ALIFE) throw new Error("name the alife command in ALIFE, or use `cargo xtask ci replay`");
  const words = line.split(" ").map((word) => (word.endsWith(".toml") ? fileURLToPath(new URL(word, import.meta.url)) : word));
  if (!made.has(line)) made.set(line, JSON.parse(execFileSync(process.env.ALIFE, [...words, "--json"], { cwd: folder, maxBuffer: 1e8 })));
  return made.get(line);
}

export const addressOf = (file) => pathToFileURL(join(folder, file)).href;

/** The address of a run's page, and the run's JSON. */
export function record(options) {
  const file = `${options.replace(/\W+/g, "-")}.html`;
  return { file, address: addressOf(file), report: alife(`run ${options} --html ${file}`) };
}

/** A page, and what a person would do with it. */
export class Viewer {
  /** Every error on the console, and every request for anything but the page. */
  complaints = [];

  static async open(browser, address, size = [1280, 720]) {
    const viewer = new Viewer();
    const page = (viewer.page = await browser.newPage());
    page.on("console", (message) => message.type() === "error" && viewer.complaints.push(message.text()));
    page.on("pageerror", (error) => viewer.complaints.push(error.message));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || viewer.complaints.push(request.url()));
    await page.setViewport({ width: size[0], height: size[1] });
    await page.goto(address);
    await page.waitForSelector("#loading", { hidden: true });
    return viewer;
  }

  redrawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Waits until the ring that marks a jump has gone. */
  async settled() {
    await this.page.waitForFunction(() => import("#state").then(({ state }) => !state.beacon));
    await this.redrawn();
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.value || element.innerText);
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  picture() {
    return this.page.evaluate(() => ["ground", "marks"].map((id) => document.getElementById(id).toDataURL()).join());
  }

  focus() {
    return this.page.evaluate(() => document.activeElement.id || document.activeElement.tagName);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.redrawn();
  }

  async click(selector, text = "") {
    const all = await this.page.$$(selector);
    const at = (await this.texts(selector)).findIndex((it) => it.includes(text));
    if (at < 0) throw new Error(`no ${selector} says ${text}`);
    await all[at].scrollIntoView();
    await all[at].click();
    await this.redrawn();
  }

  /** Types into a box, and leaves it. */
  async enter(selector, text) {
    await this.page.$eval(selector, (box) => {
      box.focus();
      box.select();
    });
    await this.page.keyboard.type(text);
    await this.press("Enter", "Escape");
    // The first Escape only closes a list of suggestions, if one is open.
    await this.page.$eval(selector, (box) => box.blur());
  }

  /** Clicks a point of the present map, in metres. */
  async clickMap(east, north) {
    const [x, y] = await this.page.evaluate((x, y) => import("#state").then(({ screenX, screenY }) => [screenX(x), screenY(y)]), east, north);
    const { left, top } = await this.box("#marks");
    await this.page.mouse.click(Math.round(left + x), Math.round(top + y));
    await this.redrawn();
  }

  async goTo(hash) {
    await this.page.evaluate((hash) => new Promise((done) => {
      addEventListener("hashchange", done, { once: true });
      location.hash = hash;
    }).then(() => {}), hash);
    await this.redrawn();
  }
}
