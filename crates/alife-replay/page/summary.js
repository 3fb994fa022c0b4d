// The title, what was thinned, and the table of sides.

import { make, part, write } from "#dom";
import { clock, count } from "#format";
import { isCache, recording, sitesAt, start, times, valueAt } from "#recording";
import { state } from "#state";
import { badge, hordeBadge } from "#symbols";

const cells = recording.sides.map(() => [0, 1, 2].map(() => make("td", "")));
const fallen = Object.assign(make("td", ""), { id: "fallen" });

function thinning() {
  const { groups, marks, hordes, feed: { deaths, shots, ...events } } = recording;
  const lists = Object.entries({
    groups, "groups that have been real": { oneIn: groups.realOneIn }, "fights on the map": marks.fights, missions: marks.missions,
    "parked vehicles": marks.parked, remains: marks.remains, hordes, deaths, shots,
    ...Object.fromEntries(Object.entries(events).map(([kind, list]) => [`events of ${kind}`, list])),
  });
  return lists.filter(([, { oneIn }]) => oneIn > 1).map(([name, { oneIn }]) => `1 in ${count(oneIn)} ${name}`);
}

export function setUpSummary() {
  const { title, seed, note, sides, sites, series } = recording;
  const atStart = series.sides.reduce((sum, { groups }) => sum + valueAt(groups, 0, 0), 0);
  const step = times.length > 1 ? `${Number((times[1] - times[0]).toFixed(1))} s samples` : `at ${clock(start)}`;
  const thinned = thinning().length ? `Thinned to ${thinning().join(", ")}. The table and charts count everything.` : "";
  document.title = `${title || "alife"} · replay`;
  write(part("title"), title || "Replay");
  write(part("facts"), `Seed ${seed}${atStart ? ` · ${count(atStart)} groups` : ""} · ${step}`);
  Object.assign(part("thinned"), { hidden: !thinned && !note, textContent: `${note} ${thinned}`.trim() });
  part("side-rows").append(...sides.map(({ name }, side) => make("tr", "", make("td", "", badge(side), name), ...cells[side])));
  if (sites.some(({ hasFallen }) => hasFallen.some(([, has]) => has))) {
    part("side-rows").append(make("tr", "", Object.assign(make("td", "", hordeBadge(), "fallen towns"), { colSpan: 3 }), fallen));
  }
}

export function drawSummary() {
  const sites = sitesAt(state.frame).filter(({ site }) => !isCache(site));
  cells.forEach((row, side) => {
    const { members, groups } = recording.series.sides[side];
    const figures = [valueAt(members, state.frame, 0), valueAt(groups, state.frame, 0), sites.filter(({ owner }) => owner === side).length];
    row.forEach((cell, column) => write(cell, count(figures[column])));
  });
  write(fallen, count(sites.filter(({ hasFallen }) => hasFallen).length));
}
