// The latest events. A click on one goes to its place and time.

import { make, part } from "#dom";
import { clock } from "#format";
import { groupsById, lastUpTo, recording } from "#recording";
import { change, jumpTo, seek, state } from "#state";
import { badge, fightBadge, hordeBadge } from "#symbols";

/** @import { Entry, Kind } from "#recording" */

const MOST_ROWS = 40;
/** The list changes no more often than this, so that it can be read, and scrubbing stays smooth. */
const MILLISECONDS_APART = 250;
/** @type {Kind[]} */
const KINDS = ["captures", "operations", "fights", "losses", "spawns", "hordes"];
/** @type {Set<Kind>} */
const wanted = new Set(KINDS.filter((kind) => kind !== "spawns"));
/** @type {Map<Entry, HTMLElement>} */
let rows = new Map();
let [drawnAt, later] = [-Infinity, 0];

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
  const sideless = kind === "hordes" ? hordeBadge : fightBadge;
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
  if (state.isPlaying && part("feed").matches(":hover")) return;
  const wait = drawnAt + MILLISECONDS_APART - performance.now();
  clearTimeout(later);
  if (wait > 0) {
    later = setTimeout(drawFeed, wait);
    return;
  }
  const recent = [...wanted].flatMap((kind) => {
    const { kept } = recording.feed[kind];
    const past = lastUpTo(kept.length, (at) => kept[at].time, state.time) + 1;
    return kept.slice(Math.max(0, past - MOST_ROWS), past).map((entry) => ({ kind, entry }));
  });
  const newest = recent.sort((one, other) => other.entry.time - one.entry.time).slice(0, MOST_ROWS);
  if (newest.length === rows.size && newest.every(({ entry }) => rows.has(entry))) return;
  drawnAt = performance.now();
  rows = new Map(newest.map(({ kind, entry }) => [entry, rows.get(entry) ?? row(kind, entry)]));
  part("feed").replaceChildren(...rows.values());
}
