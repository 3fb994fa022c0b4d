// The title, what was thinned, and the table of sides.

import { make, part, write } from "#dom";
import { count } from "#format";
import { recording, sitesAt } from "#recording";
import { state } from "#state";
import { badge } from "#symbols";

const cells = recording.sides.map(() => [0, 1, 2].map(() => make("td", "")));

function thinning() {
  const { groups, fights, hordes, feed } = recording;
  const lists = Object.entries({
    groups, "groups that have been real": { oneIn: groups.realOneIn }, "fights on the map": fights, hordes,
    deaths: feed.deaths, "capture events": feed.captures, "fight events": feed.fights,
    "loss events": feed.losses, "spawn events": feed.spawns, "horde events": feed.hordes,
  });
  return lists.filter(([, { oneIn }]) => oneIn > 1).map(([name, { oneIn }]) => `1 in ${count(oneIn)} ${name}`);
}

export function setUpSummary() {
  const { title, seed, sides, series: { times, groups } } = recording;
  const atStart = groups.reduce((sum, [first]) => sum + first, 0);
  const step = times.length > 1 ? ` · ${Number((times[1] - times[0]).toFixed(1))} s samples` : "";
  document.title = `${title} · alife replay`;
  write(part("title"), title);
  write(part("facts"), `Seed ${seed}${atStart ? ` · ${count(atStart)} groups` : ""}${step}`);
  part("thinned").hidden = thinning().length === 0;
  write(part("thinned"), `Thinned to ${thinning().join(", ")}. The table and charts count everything.`);
  part("side-rows").append(...sides.map((name, side) => make("tr", "", make("td", "", badge(side), name), ...cells[side])));
}

export function drawSummary() {
  const [{ members, groups }, frame, sites] = [recording.series, Math.floor(state.frame), sitesAt(state.frame)];
  cells.forEach((row, side) => {
    const figures = [members[side][frame], groups[side][frame], sites.filter(({ owner }) => owner === side).length];
    row.forEach((cell, column) => write(cell, count(figures[column])));
  });
}
