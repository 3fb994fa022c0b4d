// The keyboard, and the list that explains it.

import { step } from "#controls";
import { find, make, part } from "#dom";
import { end, start } from "#recording";
import { groupsOnMap, isInView } from "#scene";
import { change, fit, pan, seek, state, togglePlay, zoom } from "#state";

const STRIDE = 90;
const help = find("help", HTMLDialogElement);

/** @param {number} by */
function selectNext(by) {
  const groups = groupsOnMap().filter(isInView).map(({ group }) => group);
  const at = groups.findIndex((group) => group === state.selected);
  change({ selected: groups.at((at + by) % groups.length) ?? null });
}

/** @type {[keys: string, does: string, actions: Record<string, () => void>][]} */
const BINDINGS = [
  ["Space", "Play or pause", { " ": togglePlay }],
  [", .", "Back, forward", { ",": () => seek(state.time - state.speed), ".": () => seek(state.time + state.speed) }],
  ["Home End", "Start, end", { Home: () => seek(start), End: () => seek(end) }],
  ["[ ]", "Slower, faster", { "[": () => step("speed", -1, false), "]": () => step("speed", 1, false) }],
  ["Arrows", "Pan", {
    ArrowLeft: () => pan(STRIDE, 0), ArrowRight: () => pan(-STRIDE, 0),
    ArrowUp: () => pan(0, STRIDE), ArrowDown: () => pan(0, -STRIDE),
  }],
  ["+ − 0", "Zoom in, out, fit", { "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => fit() }],
  ["M", "Next map; with Shift, previous", { m: () => step("map", 1), M: () => step("map", -1) }],
  ["N", "Next group in view; with Shift, previous", { n: () => selectNext(1), N: () => selectNext(-1) }],
  ["F", "Follow the selected group", { f: () => change({ follows: !state.follows }) }],
  ["Esc", "Select nothing", { Escape: () => change({ selected: null }) }],
  ["R X L", "Routes, deaths, names", { r: () => part("routes").click(), x: () => part("deaths").click(), l: () => part("names").click() }],
  ["G D", "Next route grid, next side's danger", { g: () => step("grid", 1), d: () => step("danger", 1) }],
  ["?", "This list", { "?": () => help.showModal() }],
];

/** Whether the focused control has its own use for the key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (target === part("find") || help.open) return true;
  if (target instanceof HTMLSelectElement || target === part("scrub")) return key.startsWith("Arrow");
  return false;
}

export function setUpKeys() {
  const actions = new Map(BINDINGS.flatMap(([, , bound]) => Object.entries(bound)));
  part("keys").append(...BINDINGS.flatMap(([keys, does]) => [make("dt", "", keys), make("dd", "", does)]));
  part("show-help").addEventListener("click", () => help.showModal());
  addEventListener("keydown", (event) => {
    const action = actions.get(event.key);
    // AltGr, which some layouts need for brackets, counts as both Ctrl and Alt.
    if (!action || event.metaKey || event.ctrlKey !== event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
}
