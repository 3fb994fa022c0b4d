// The report: who killed whom, and what each operation cost.

import { find, make, part } from "#dom";
import { clock, count } from "#format";
import { end, operationName, recording, sideNamed } from "#recording";
import { link } from "#selection";
import { badge } from "#symbols";

/** @import { Kills } from "#recording" */
/** @typedef {Node | string | number} Cell */

const dialog = find("report", HTMLDialogElement);
const { kills, operations, since_s: since, operations_left_out: leftOut } = recording.report;

/** A column of numbers is set to the right. @param {string} title @param {string[]} headings @param {Cell[][]} rows */
function table(title, headings, rows) {
  if (!rows.length) return [];
  const style = (/** @type {number} */ column) => (typeof rows[0][column] === "number" ? "" : "text");
  const cell = (/** @type {Cell} */ it, /** @type {number} */ column) =>
    make("td", headings[column] === "Why" ? "text reason" : style(column), typeof it === "number" ? count(it) : it);
  const body = make("tbody", "");
  for (const row of rows) body.append(make("tr", "", ...row.map(cell)));
  const head = make("thead", "", make("tr", "", ...headings.map((heading, column) => make("th", style(column), heading))));
  const box = Object.assign(make("div", "rows", make("table", "", head, body)), { tabIndex: 0, role: "region", ariaLabel: title });
  return [make("h2", "", title), box];
}

/** @param {string | null} side @param {string} text */
function withBadge(side, text) {
  const position = sideNamed(side);
  return make("span", "", position === null ? "" : badge(position), text);
}

/** @param {string | null} side @param {string | null} kind */
const unit = (side, kind) => withBadge(side, [side, kind].filter(Boolean).join(" ") || "other causes");

/** The sum of the rows that pass a test. @param {(row: Kills) => boolean} test */
const total = (test) => kills.filter(test).reduce((sum, row) => sum + row.count, 0);

/** Each kind of unit, with what it killed and what it lost. */
function byKind() {
  const named = kills.flatMap((row) => [[row.side, row.kind], ...(row.by_kind ? [[row.by_side, row.by_kind]] : [])]);
  const kinds = [...new Map(named.map((pair) => [JSON.stringify(pair), pair])).values()];
  const rows = kinds.map(([side, kind]) => ({
    side, kind,
    killed: total((row) => row.by_side === side && row.by_kind === kind && !row.vehicles),
    wrecked: total((row) => row.by_side === side && row.by_kind === kind && row.vehicles),
    lost: total((row) => row.side === side && row.kind === kind),
  }));
  rows.sort((one, other) => (sideNamed(one.side) ?? Infinity) - (sideNamed(other.side) ?? Infinity) || other.killed - one.killed);
  return rows.map(({ side, kind, killed, wrecked, lost }) => [unit(side, kind), killed, wrecked, lost]);
}

function body() {
  const rows = operations.map((it, position) => [
    withBadge(it.side, ""),
    link("operation", position, operationName(it)),
    clock(it.started_s), it.ended_s === null ? "" : clock(it.ended_s), it.outcome ?? "under way",
    it.members, it.killed, it.vehicles_lost, it.enemies_killed, it.reason,
  ]);
  const headings = ["", "Operation", "From", "To", "Outcome", "Sent", "Lost", "Vehicles", "Killed", "Why"];
  const isScouting = (/** @type {number} */ position) => operations[position].kind === "scout";
  const scope = `From ${clock(since)} to ${clock(end)}.${leftOut ? ` The first ${count(leftOut)} operations are left out.` : ""}`;
  return [
    make("p", "quiet", kills.length + operations.length ? scope : "No deaths and no operations have been recorded."),
    ...table("Each kind of unit", ["Unit", "Killed", "Wrecked", "Lost"], byKind()),
    ...table("Who killed whom", ["Killer", "Victim", "Count"], kills.map((it) => [unit(it.by_side, it.by_kind), unit(it.side, it.kind), it.count])),
    ...table("Operations", headings, rows.filter((_, position) => !isScouting(position))),
    ...table("Scouting", headings, rows.filter((_, position) => isScouting(position))),
  ];
}

export function setUpReport() {
  part("show-report").addEventListener("click", () => {
    if (!part("report-body").hasChildNodes()) part("report-body").append(...body());
    dialog.showModal();
  });
}
