// All the events in order, with the present marked. A click on one goes to its place and time.

import { make, part, write } from "#dom";
import { clock, count, counted } from "#format";
import { groupsById, lastUpTo, recording, sampleAfter, sitesById } from "#recording";
import { change, jumpTo, seek, select, state } from "#state";
import { badge, fightBadge, hordeBadge, inline } from "#symbols";

/** @import { Entry, Kind } from "#recording" */
/** @typedef {{ kind: Kind, entry: Entry }} Item */

/** The list holds so many rows around the present, and takes as many more when asked. */
const ROWS = 300;
/** After the reader has scrolled, the list stays where it was put for so long. */
const MILLISECONDS_LEFT_ALONE = 3000;
/** @type {Kind[]} */
const KINDS = ["captures", "operations", "missions", "fire", "supply", "life", "fights", "losses", "hordes", "spawns"];
/** @type {Set<Kind>} */
const wanted = new Set(KINDS.filter((kind) => kind !== "spawns"));
const [box, list] = [part("feed-box"), part("feed")];
/** @type {Item[]} */
let items = [];
/** The buttons of the items from `first` on. @type {HTMLElement[]} */
let buttons = [];
let [first, scrolledAt] = [0, -Infinity];
/** The position of the item that is marked, and of the last that has happened. @type {number[]} */
let marked = [];
/** The item that was last clicked, and the time that it led to. @type {{ item: Item, time: number } | null} */
let clicked = null;

function filterItems() {
  items = [...wanted].flatMap((kind) => recording.feed[kind].kept.map((entry) => ({ kind, entry })));
  items.sort((one, other) => one.entry.time - other.entry.time);
  write(part("event-count"), items.length ? counted(items.length, "event") : "No events");
  show(0, 0);
  change({});
}

/** @param {Item} item */
function goTo(item) {
  const { time, at, group, site } = item.entry;
  seek(sampleAfter(time));
  jumpTo(at);
  select({ group: groupsById.get(group ?? 0) ?? null, site: sitesById.get(site ?? 0) ?? null });
  change({ isPlaying: false });
  clicked = { item, time: state.time };
}

/** @param {Item} item */
function makeButton(item) {
  const { kind, entry: { time, side, text } } = item;
  const isOfHordes = kind === "hordes" || (kind === "captures" && text.endsWith("outbreak"));
  const sideless = kind === "fights" ? fightBadge() : isOfHordes ? hordeBadge() : inline("nothing", () => {});
  const symbol = side === null ? sideless : badge(side, kind !== "losses");
  const button = make("button", kind, make("time", "", clock(time)), symbol, make("span", "", text));
  button.addEventListener("click", () => goTo(item));
  return button;
}

/** Makes the rows of the items from one position up to another. @param {number} from @param {number} to */
function show(from, to) {
  first = Math.max(0, from);
  buttons = items.slice(first, to).map(makeButton);
  list.replaceChildren(...buttons.map((button) => make("li", "", button)));
  for (const [id, more] of Object.entries({ earlier: first, later: items.length - first - buttons.length })) {
    Object.assign(part(id), { hidden: more <= 0, textContent: `${count(more)} ${id}` });
  }
  marked = [];
}

/** Adds rows at one end, and goes to the nearest of them. @param {1 | -1} way */
function showMore(way) {
  const [from, to] = [first, first + buttons.length];
  show(way < 0 ? from - ROWS : from, way < 0 ? to : to + ROWS);
  scrolledAt = performance.now();
  mark(...present());
  buttons[(way < 0 ? from - 1 : to) - first].focus();
}

/** The list is one stop for Tab, and the arrows move within it. @param {KeyboardEvent} event */
function moveFocus(event) {
  const at = buttons.findIndex((button) => button === event.target);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  scrolledAt = performance.now();
  (buttons[to] ?? part(to < 0 ? "earlier" : "later")).focus();
}

export function setUpFeed() {
  for (const kind of KINDS.filter((kind) => recording.feed[kind].kept.length)) {
    const button = make("button", "", kind);
    button.ariaPressed = String(wanted.has(kind));
    button.addEventListener("click", () => {
      if (!wanted.delete(kind)) wanted.add(kind);
      button.ariaPressed = String(wanted.has(kind));
      filterItems();
    });
    part("kinds").append(button);
  }
  part("earlier").addEventListener("click", () => showMore(-1));
  part("later").addEventListener("click", () => showMore(1));
  list.addEventListener("keydown", moveFocus);
  for (const type of ["wheel", "touchmove", "pointerdown"]) box.addEventListener(type, () => (scrolledAt = performance.now()), { passive: true });
  filterItems();
}

/** @returns {[current: number, last: number]} */
function present() {
  const last = lastUpTo(items.length, (at) => items[at].entry.time, state.time);
  const chosen = clicked?.time === state.time ? items.indexOf(clicked.item) : -1;
  return [chosen < 0 ? last : chosen, last];
}

/** @param {number} current @param {number} last */
function mark(current, last) {
  marked = [current, last];
  const stop = Math.min(buttons.length - 1, Math.max(0, current - first));
  buttons.forEach((button, at) => {
    button.classList.toggle("to-come", first + at > last);
    button.ariaCurrent = first + at === current ? "true" : null;
    button.tabIndex = at === stop ? 0 : -1;
  });
}

export function drawFeed() {
  const [current, last] = present();
  if (current === marked[0] && last === marked[1]) return;
  const isLeftAlone = state.isPlaying && performance.now() - scrolledAt < MILLISECONDS_LEFT_ALONE;
  const nearest = Math.max(0, current);
  if (!buttons[nearest - first] && !isLeftAlone) {
    const hadFocus = list.contains(document.activeElement);
    const from = Math.max(0, Math.min(nearest - ROWS / 2, items.length - ROWS));
    show(from, from + ROWS);
    if (hadFocus) buttons[nearest - first]?.focus({ preventScroll: true });
  }
  mark(current, last);
  const row = buttons[nearest - first];
  if (!row || isLeftAlone) return;
  const above = row.offsetTop - box.scrollTop;
  if (above < 0 || above + row.offsetHeight > box.clientHeight) box.scrollTop = row.offsetTop - box.clientHeight / 2;
}
