// The buttons and menus.

import { find, make, part, write } from "#dom";
import { hasFront } from "#front";
import { hasDanger, recording } from "#recording";
import { toggleFollow } from "#selection";
import { SPEEDS, camera, change, fit, state, togglePlay, zoom } from "#state";
import { hasSupply } from "#story";

const { marks, feed, report } = recording;
/** Each layer with its key, what it shows, and whether the recording has any of that. */
export const LAYERS = /** @type {const} */ ([
  ["front", "B", "The front line, and who holds the ground", hasFront],
  ["operations", "O", "The commanders' operations", report.operations.length > 0],
  ["supply", "S", "Supply routes and stocks", hasSupply],
  ["fire", "A", "Shells and air strikes", feed.shots.kept.length > 0],
  ["missions", "Q", "Missions for players", marks.missions.kept.length > 0],
  ["remains", "P", "Parked vehicles, wrecks and corpses", marks.parked.kept.length + marks.remains.kept.length > 0],
  ["routes", "R", "Every group's route", true],
  ["deaths", "X", "The deaths of the last ten minutes", true],
  ["names", "L", "Names", true],
]).filter(([, , , isThere]) => isThere);

/** @param {string} id */
const menu = (id) => find(id, HTMLSelectElement);

/** @param {string} id @param {[value: string | number, text: string][]} options @param {(value: string) => void} choose */
function fill(id, options, choose) {
  menu(id).replaceChildren(...options.map(([value, text]) => new Option(text, String(value))));
  menu(id).hidden = options.length < 2;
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
  const knowing = [...sides.keys()].filter((side) => sides[side].keepsContacts);
  fill("speed", SPEEDS.map((speed) => [speed, `${speed}×`]), (speed) => change({ speed: Number(speed) }));
  fill("map", maps.map((map, at) => [at, map.name]), (map) => fit(Number(map)));
  fill("view", [-1, ...knowing].map((side) => [side, side < 0 ? "As it is" : `As ${sides[side].name} knows it`]), (side) => change({ view: Number(side) }));
  fill("grid", ["", ...modes].map((mode) => [mode, mode ? `Grid: ${mode}` : "No grid"]), (grid) => change({ grid }));
  fill("danger", [-1, ...sides.keys()].map((side) => [side, side < 0 ? "No danger" : `Danger: ${sides[side].name}`]), (side) => change({ danger: Number(side) }));
  if (!hasDanger) menu("danger").title = "Where a side has lost members (D). Its routes heed that if routes.memory is low or high.";
  for (const [name, key, shows] of LAYERS) {
    const button = Object.assign(make("button", "", name[0].toUpperCase() + name.slice(1)), { id: name, title: `${shows} (${key})` });
    button.addEventListener("click", () => change({ [name]: !state[name] }));
    part("layers").append(button);
  }
  part("play").addEventListener("click", togglePlay);
  part("follow").addEventListener("click", toggleFollow);
  part("zoom-in").addEventListener("click", () => zoom(1.5));
  part("zoom-out").addEventListener("click", () => zoom(1 / 1.5));
  part("fit").addEventListener("click", () => fit());
}

export function drawControls() {
  write(part("play"), state.isPlaying ? "Pause" : "Play");
  part("follow").ariaPressed = String(state.follows);
  for (const [name] of LAYERS) part(name).ariaPressed = String(state[name]);
  for (const [id, value] of Object.entries({ speed: state.speed, map: camera.map, view: state.view })) {
    if (menu(id).value !== String(value)) menu(id).value = String(value);
  }
}
