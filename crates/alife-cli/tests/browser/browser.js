// Makes a replay with the `alife` that ALIFE names, and opens it from disk in headless Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives the page, the run's JSON, and a list that gathers every console message, error and request. */
export async function openReplay(browser, ...options) {
  if (!process.env.ALIFE) throw new Error("name the alife command in ALIFE, or use `cargo xtask ci replay`");
  const folder = mkdtempSync(join(tmpdir(), "alife-replay-"));
  try {
    const file = join(folder, "replay.html");
    const report = JSON.parse(execFileSync(process.env.ALIFE, ["run", ...options, "--json", "--html", file]));
    const [page, address, complaints] = [await browser.newPage(), pathToFileURL(file).href, []];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => {
      if (request.url() !== address && !request.url().startsWith("data:")) complaints.push(request.url());
    });
    await page.goto(address);
    await page.locator("#loading").waitFor({ state: "hidden" }).catch((cause) => {
      throw new Error(`the page did not load: ${complaints}`, { cause });
    });
    return { page, report, complaints };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
