// The buttons, menus and slider.

import { find, part, write } from "#dom";
import { clock, timeOfDay } from "#format";
import { end, hasDanger, recording, start } from "#recording";
import { SPEEDS, camera, change, fit, seek, state, togglePlay, zoom } from "#state";

const TOGGLES = /** @type {const} */ (["routes", "deaths", "names"]);
const scrub = find("scrub", HTMLInputElement);
/** @param {string} id */
const menu = (id) => find(id, HTMLSelectElement);

/** @param {string} id @param {[value: string | number, text: string][]} options @param {(value: string) => void} choose */
function fill(id, options, choose) {
  menu(id).replaceChildren(...options.map(([value, text]) => new Option(text, String(value))));
  menu(id).disabled = options.length < 2;
  menu(id).addEventListener("change", () => choose(menu(id).value));
}

/** Moves along a menu. @param {string} id @param {number} by */
export function step(id, by, wraps = true) {
  const { length, selectedIndex } = menu(id);
  const next = selectedIndex + by;
  menu(id).selectedIndex = wraps ? (next + length) % length : Math.min(length - 1, Math.max(0, next));
  menu(id).dispatchEvent(new Event("change"));
}

export function setUpControls() {
  const { maps, sides } = recording;
  const modes = [...new Set(maps.flatMap((map) => map.grids.map((grid) => grid.mode)))];
  fill("speed", SPEEDS.map((speed) => [speed, `${speed}×`]), (speed) => change({ speed: Number(speed) }));
  fill("map", maps.map((map, at) => [at, map.name]), (map) => fit(Number(map)));
  fill("grid", ["", ...modes].map((mode) => [mode, `Grid: ${mode || "off"}`]), (grid) => change({ grid }));
  fill("danger", ["off", ...sides].map((name, at) => [at - 1, `Danger: ${name}`]), (side) => change({ danger: Number(side) }));
  if (!hasDanger) menu("danger").title = "Where a side has lost members (D). Its routes heed that if routes.memory is low or high.";
  menu("map").hidden = maps.length < 2;
  for (const name of TOGGLES) part(name).addEventListener("click", () => change({ [name]: !state[name] }));
  part("play").addEventListener("click", togglePlay);
  part("zoom-in").addEventListener("click", () => zoom(1.5));
  part("zoom-out").addEventListener("click", () => zoom(1 / 1.5));
  part("fit").addEventListener("click", () => fit());
  Object.assign(scrub, { min: start, max: end });
  scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
}

export function drawControls() {
  const minute = recording.series.minuteOfDay[Math.floor(state.frame)];
  write(part("play"), state.isPlaying ? "Pause" : "Play");
  write(part("clock"), clock(state.time));
  write(part("length"), `${clock(end)} · time of day ${timeOfDay(minute)}`);
  scrub.valueAsNumber = state.time;
  scrub.ariaValueText = clock(state.time);
  for (const name of TOGGLES) part(name).ariaPressed = String(state[name]);
  for (const [id, value] of Object.entries({ speed: state.speed, map: camera.map })) {
    if (menu(id).value !== String(value)) menu(id).value = String(value);
  }
}
