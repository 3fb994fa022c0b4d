// The selected group: its members, its orders, and why it is in its state.

import { find, make, part } from "#dom";
import { clock, distance } from "#format";
import { groupsById, recording, spotAt, statusAt } from "#recording";
import { change, jumpTo, seek, state } from "#state";
import { badge } from "#symbols";

/** @import { Group, Roster, Spot } from "#recording" */

const box = find("find", HTMLInputElement);
const { times } = recording.series;
let drawn = "";

/** Selects a group and goes to it, at the nearest time that it lived. @param {Group} group */
export function goToGroup(group) {
  const { track } = group;
  if (!spotAt(track, state.frame)) seek(times[state.frame < track[0] ? track[0] : track[track.length - 4]]);
  const at = spotAt(track, state.frame);
  if (at) jumpTo(at);
  change({ selected: group });
}

export function setUpInspector() {
  box.addEventListener("input", () => box.setCustomValidity(""));
  box.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    const group = groupsById.get(Number(box.value));
    if (group) {
      goToGroup(group);
      box.blur();
    } else {
      box.setCustomValidity(`This replay has no group ${box.value}.`);
      box.reportValidity();
    }
  });
}

/** @param {Spot} at */
function nearestPlayer([map, x, y]) {
  const spots = recording.players.map(({ track }) => spotAt(track, state.frame));
  const metres = Math.min(...spots.map((at) => (at?.[0] === map ? Math.hypot(at[1] - x, at[2] - y) : Infinity)));
  return metres < Infinity ? `nearest player ${distance(metres)}` : "no player on its map";
}

/** @param {Group} group */
function absence({ track, fate }) {
  if (state.frame < track[0]) return `First seen at ${clock(times[track[0]])}`;
  return `Last seen at ${clock(times[track[track.length - 4]])}, then ${fate ?? "gone"}`;
}

/** @param {Roster[number]} body */
function rosterItem([name, health]) {
  if (health === null) return make("li", "", make("span", "kind", name), make("span", "quiet", "vehicle"));
  const bar = make("span", "health");
  Object.assign(bar, { role: "img", title: `health ${health}%` });
  bar.style.setProperty("--left", `${health}%`);
  return make("li", "", make("span", "kind", name), bar);
}

/** @param {string[]} lines */
const list = (lines) => make("ul", "", ...lines.map((line) => make("li", "", line)));

/** @param {Group} group @param {ReturnType<typeof statusAt>} status @param {string} now */
function describe({ id }, { side, isReal, force, template, since, reasons, orders, roster }, now) {
  return [
    make("p", "name", badge(side, isReal, force === "air" ? "infantry" : force), `${recording.sides[side]} ${template} ${id}`),
    make("p", "quiet", now),
    make("h3", "", `Why · last changed ${clock(since)}`),
    list(reasons),
    make("h3", "", "Orders"),
    list(orders.length ? orders.map((order, at) => (at ? `then ${order}` : order)) : ["none"]),
    make("h3", "", `Members: ${roster.filter(([, health]) => health !== null).length}`),
    make("ul", "roster", ...roster.map(rosterItem)),
  ];
}

export function drawInspector() {
  const group = state.selected;
  const [status, at] = group ? [statusAt(group, state.frame), spotAt(group.track, state.frame)] : [];
  const now = status && at ? `${status.stage} · ${status.activity} · ${nearestPlayer(at)}` : group && absence(group);
  const wanted = `${group?.id} ${status?.since} ${now}`;
  if (wanted === drawn) return;
  drawn = wanted;
  const hint = make("p", "quiet", "Click a group to see its members, its orders, and why it is in its state.");
  part("group").replaceChildren(...(group && status && now ? describe(group, status, now) : [hint]));
}
