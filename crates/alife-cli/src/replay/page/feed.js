// The latest events. A click on one goes to its place and time.

import { make, part } from "#dom";
import { clock } from "#format";
import { groupsById, lastUpTo, recording } from "#recording";
import { change, jumpTo, seek, state } from "#state";
import { badge, burst, inline, swarm } from "#symbols";

/** @import { Entry, Kind } from "#recording" */

const MOST_ROWS = 40;
/** The list changes no more often than this while playing, so that it can be read. */
const MILLISECONDS_APART = 250;
/** @type {Kind[]} */
const KINDS = ["captures", "fights", "losses", "spawns", "hordes"];
/** @type {Set<Kind>} */
const wanted = new Set(KINDS.filter((kind) => kind !== "spawns"));
/** @type {Map<Entry, HTMLElement>} */
let rows = new Map();
let drawnAt = 0;

export function setUpFeed() {
  for (const kind of KINDS.filter((kind) => recording.feed[kind].kept.length)) {
    const button = make("button", "", kind);
    button.ariaPressed = String(wanted.has(kind));
    button.addEventListener("click", () => {
      if (!wanted.delete(kind)) wanted.add(kind);
      button.ariaPressed = String(wanted.has(kind));
      change({});
    });
    part("kinds").append(button);
  }
}

/** @param {Kind} kind @param {Entry} entry */
function row(kind, { time, at, side, group, text }) {
  const sideless = () => inline(kind === "hordes" ? swarm : (pen, x, y) => burst(pen, x, y, 6));
  const symbol = side === null ? sideless() : badge(side, kind !== "losses");
  const button = make("button", kind, make("time", "", clock(time)), symbol, make("span", "", text));
  button.addEventListener("click", () => {
    // The first sample that shows what the event did.
    seek(recording.series.times.find((sample) => sample >= time) ?? time);
    jumpTo(at);
    change({ isPlaying: false, selected: groupsById.get(group ?? 0) ?? null });
  });
  return make("li", "", button);
}

export function drawFeed() {
  const isHeld = part("feed").matches(":hover") || performance.now() - drawnAt < MILLISECONDS_APART;
  if (state.isPlaying && isHeld) return;
  drawnAt = performance.now();
  const recent = [...wanted].flatMap((kind) => {
    const { kept } = recording.feed[kind];
    const past = lastUpTo(kept.length, (at) => kept[at].time, state.time) + 1;
    return kept.slice(Math.max(0, past - MOST_ROWS), past).map((entry) => ({ kind, entry }));
  });
  const newest = recent.sort((one, other) => other.entry.time - one.entry.time).slice(0, MOST_ROWS);
  if (newest.length === rows.size && newest.every(({ entry }) => rows.has(entry))) return;
  rows = new Map(newest.map(({ kind, entry }) => [entry, rows.get(entry) ?? row(kind, entry)]));
  part("feed").replaceChildren(...rows.values());
}
