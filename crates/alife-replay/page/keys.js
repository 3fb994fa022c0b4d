// The keyboard, and the list that explains it.

import { LAYERS, step } from "#controls";
import { find, make, notify, part } from "#dom";
import { end, start } from "#recording";
import { groupsOnMap, isInView, sitesOnMap } from "#scene";
import { toggleFollow } from "#selection";
import { change, fit, pan, seek, select, state, togglePlay, zoom } from "#state";
import { goToMark } from "#timeline";

/** @typedef {[keys: string, does: string, actions: Record<string, () => void>]} Binding */

const STRIDE = 90;
const help = find("help", HTMLDialogElement);

/**
 * @template T
 * @param {T[]} all @param {T | null} present @param {1 | -1} way
 */
function neighbour(all, present, way) {
  const at = all.findIndex((it) => it === present);
  return all.at(at < 0 ? Math.min(0, way) : (at + way) % all.length) ?? null;
}

/** @param {1 | -1} way */
const nextGroup = (way) => select({ group: neighbour(groupsOnMap().filter(isInView).map(({ group }) => group), state.group, way) });
/** @param {1 | -1} way */
const nextSite = (way) => select({ site: neighbour(sitesOnMap().filter(isInView).map(({ site }) => site), state.site, way) });

function clear() {
  select({});
  notify();
}

/** @type {Binding[]} */
const BINDINGS = [
  ["Space", "Play or pause, unless a control has the focus", { " ": togglePlay }],
  [", .", "Back, forward", { ",": () => seek(state.time - state.speed), ".": () => seek(state.time + state.speed) }],
  ["J K", "Previous, next capture or operation", { j: () => goToMark(-1), k: () => goToMark(1) }],
  ["Home End", "Start, end", { Home: () => seek(start), End: () => seek(end) }],
  ["T /", "Type a time, find a name", { t: () => part("clock").focus(), "/": () => part("find").focus() }],
  ["[ ]", "Slower, faster", { "[": () => step("speed", -1, false), "]": () => step("speed", 1, false) }],
  ["Arrows", "Pan", {
    ArrowLeft: () => pan(STRIDE, 0), ArrowRight: () => pan(-STRIDE, 0),
    ArrowUp: () => pan(0, STRIDE), ArrowDown: () => pan(0, -STRIDE),
  }],
  ["+ − 0", "Zoom in, out, fit", { "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => fit() }],
  ["M", "Next map; with Shift, previous", { m: () => step("map", 1), M: () => step("map", -1) }],
  ["N", "Next group in view; with Shift, previous", { n: () => nextGroup(1), N: () => nextGroup(-1) }],
  ["I", "Next site in view; with Shift, previous", { i: () => nextSite(1), I: () => nextSite(-1) }],
  ["F", "Follow the selected group", { f: toggleFollow }],
  ["Esc", "Leave a text box, or select nothing", { Escape: clear }],
  ["V", "Next side's knowledge", { v: () => step("view", 1) }],
  ["G D", "Next route grid, next side's danger", { g: () => step("grid", 1), d: () => step("danger", 1) }],
  ...LAYERS.map(([name, key, shows]) => /** @type {Binding} */ ([key, shows, { [key.toLowerCase()]: () => change({ [name]: !state[name] }) }])),
  ["W", "The report", { w: () => part("show-report").click() }],
  ["?", "This list", { "?": () => help.showModal() }],
];

/** Whether what has the focus has its own use for the key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  if (document.querySelector("dialog[open]") || target === part("find") || target === part("clock")) return true;
  if (key === " ") return target.matches("button, select, aside *");
  const moves = key.startsWith("Arrow") || key === "Home" || key === "End";
  return moves && target.matches("select, #scrub, #sides, #group, #group *, #feed *");
}

export function setUpKeys() {
  const actions = new Map(BINDINGS.flatMap(([, , bound]) => Object.entries(bound)));
  part("keys").append(...BINDINGS.flatMap(([keys, does]) => [make("dt", "", keys), make("dd", "", does)]));
  part("show-help").addEventListener("click", () => help.showModal());
  for (const box of [part("find"), part("clock")]) box.addEventListener("keydown", ({ key }) => key === "Escape" && box.blur());
  addEventListener("keydown", (event) => {
    const action = actions.get(event.key);
    // AltGr, which some layouts need for brackets, counts as both Ctrl and Alt.
    if (!action || event.metaKey || event.ctrlKey !== event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
}
