// The panel on the selected group, site or operation.

import { make, part, update } from "#dom";
import { clock, count, counted, distance } from "#format";
import {
  changeAt, groupName, groupsById, isCache, isUnderWay, operationName, phaseAt, recording, sideName, sideNamed, siteStands, sitesAt,
  spotAt, statusAt, times, valueAt,
} from "#recording";
import { link } from "#selection";
import { camera, state } from "#state";
import { badge } from "#symbols";

/** @import { Group, Operation, Roster, Site, Spot } from "#recording" */
/** @typedef {Node | string} Content */

const MOST_LISTED = 60;
const { operations } = recording.report;

/** @param {(Content | Content[])[]} lines */
function list(lines) {
  const more = lines.length > MOST_LISTED ? [`and ${count(lines.length - MOST_LISTED)} more`] : [];
  return make("ul", "", ...[...lines.slice(0, MOST_LISTED), ...more].map((line) => make("li", "", ...[line].flat())));
}

/** A heading and its list, or nothing if that is empty. @param {string} heading @param {(Content | Content[])[]} lines */
const section = (heading, lines) => (lines.length ? [make("h3", "", heading), list(lines)] : []);

/** @param {number} time */
const timeLink = (time) => link("time", time, make("time", "", clock(time)));
/** @param {Group} group */
const groupLink = (group) => link("group", group.id, groupName(group, state.frame));
/** @param {Operation} operation */
const operationLink = (operation) => link("operation", operations.indexOf(operation), `${operationName(operation)} (${phaseAt(operation, state.time)})`);

/** @param {Spot | null} at @param {Site} site */
const isInside = (at, site) => at?.[0] === site.at[0] && Math.hypot(at[1] - site.at[1], at[2] - site.at[2]) <= site.radius + 4;

/** @param {Roster} roster */
const membersOf = (roster) => roster.filter(([, health]) => health !== null).length;

/** @param {Spot} at */
function nearestPlayer([map, x, y]) {
  const spots = recording.players.map(({ track }) => spotAt(track, state.frame));
  const metres = Math.min(...spots.map((at) => (at?.[0] === map ? Math.hypot(at[1] - x, at[2] - y) : Infinity)));
  return metres < Infinity ? `nearest player ${distance(metres)}` : "no player on its map";
}

/** @param {Roster[number]} body */
function rosterItem([name, health]) {
  if (health === null) return make("li", "", make("span", "kind", name), make("span", "quiet", "vehicle"));
  const bar = make("span", "health");
  Object.assign(bar, { role: "img", title: `health ${health}%` });
  bar.style.setProperty("--left", `${health}%`);
  return make("li", "", make("span", "kind", name), bar);
}

/** @param {Group} group */
function absence({ track, fate }) {
  if (state.frame < track[0]) return [make("p", "quiet", "It is not there yet. It is first seen at ", timeLink(times[track[0]]))];
  return [make("p", "quiet", `It was ${fate ?? "gone"} after `, timeLink(times[track[track.length - 4]])), make("h3", "", "Members: 0")];
}

/** @param {Group} group */
function describeGroup(group) {
  const { side, isReal, force, stage, activity, key, cargo, reasons, orders, roster } = statusAt(group, state.frame);
  const title = make("p", "name", badge(side, isReal, force === "air" ? "infantry" : force), groupName(group, state.frame), key ? ` (${key})` : "");
  const at = spotAt(group.track, state.frame);
  if (!at) return [title, ...absence(group)];
  const site = sitesAt(state.frame).find((it) => !isCache(it.site) && isInside(at, it.site))?.site;
  const inSite = site ? [" · in ", link("site", site.id, site.name)] : [];
  const elsewhere = at[0] === camera.map ? [] : [" · on ", link("group", group.id, recording.maps[at[0]].name)];
  const its = operations.filter((it) => isUnderWay(it, state.time) && it.groups.includes(group.id));
  return [
    title,
    make("p", "quiet", `${stage} · ${activity} · ${nearestPlayer(at)}`, ...inSite, ...elsewhere),
    ...section("Why", reasons),
    ...section("Orders", orders.length ? orders.map((order, position) => (position ? `then ${order}` : order)) : ["none"]),
    ...section("Set out with", its.map(operationLink)),
    ...section("Cargo", cargo ? [cargo] : []),
    make("h3", "", `Members: ${membersOf(roster)}`),
    make("ul", "roster", ...roster.map(rosterItem)),
  ];
}

/** @param {Site} site */
function history({ owners, hasFallen }) {
  const fell = hasFallen.filter(([, has]) => has).map(([frame]) => ({ frame, line: ["falls to the outbreak"] }));
  const held = owners.map(([frame, side], at) => ({
    frame,
    line: side === null ? ["held by nobody"] : [badge(side), `${at ? "taken" : "held"} by ${sideName(side)}`],
  }));
  const all = [...held, ...fell].sort((one, other) => other.frame - one.frame);
  return all.map(({ frame, line }) => [timeLink(times[frame]), make("span", frame > state.frame ? "quiet" : "", ...line)]);
}

/** @param {Site} site */
function describeSite(site) {
  const title = make("p", "name", site.name);
  if (!siteStands(site, state.frame)) return [title, make("p", "quiet", "It is not there at this time."), ...section("Owners", history(site))];
  const owner = valueAt(site.owners, state.frame, null);
  const [changed, stores] = changeAt(site.stores, state.frame) ?? [0, { stock: [], prices: [], people: 0 }];
  const facts = [
    site.kind,
    isCache(site) ? "" : `held by ${sideName(owner)}`,
    valueAt(site.hasFallen, state.frame, false) ? "fallen to the outbreak" : "",
    valueAt(site.isShort, state.frame, false) ? "short of supplies" : "",
    stores.people ? `${count(stores.people)} townsfolk` : "",
  ];
  const inside = recording.groups.kept.filter((group) => isInside(spotAt(group.track, state.frame), site));
  const isOwn = (/** @type {Group} */ group) => statusAt(group, state.frame).side === owner;
  const garrison = inside.filter(isOwn);
  const members = garrison.reduce((sum, group) => sum + membersOf(statusAt(group, state.frame).roster), 0);
  const shown = recording.groups.oneIn > 1 ? ", of those kept" : "";
  const beliefs = valueAt(site.mistaken, state.frame, []).map(([side, held]) => `${sideName(side)} believes that ${sideName(held)} holds it`);
  return [
    title,
    make("p", "quiet", facts.filter(Boolean).join(" · ")),
    ...section("Beliefs", beliefs),
    ...section(`Stock · since ${clock(times[changed])}`, stores.stock.length ? stores.stock.map(([good, held]) => `${count(held)} ${good}`) : ["none"]),
    ...section("Prices", stores.prices.map(([good, offers, asks]) => `${good}: buys at ${offers}, sells at ${asks}`)),
    ...section("Operations", operations.filter((it) => it.site === site.name && isUnderWay(it, state.time)).map(operationLink)),
    ...(isCache(site) ? [] : section("Owners", history(site))),
    ...(owner === null ? [] : [make("h3", "", `Garrison: ${counted(garrison.length, "group")}, ${counted(members, "member")}${shown}`), list(garrison.map(groupLink))]),
    ...section("Others here", inside.filter((group) => !isOwn(group)).map(groupLink)),
  ];
}

/** @param {Operation} operation */
function describeOperation(operation) {
  const { side, commander, reason, phases, started_s: started, ended_s: ended, outcome, members, killed } = operation;
  const [own, site] = [sideNamed(side), recording.sites.find(({ name }) => name === operation.site)];
  const now = isUnderWay(operation, state.time) ? `phase ${phaseAt(operation, state.time)}` : state.time < started ? "not begun" : "over";
  const steps = [...phases, ...(ended === null ? [] : [{ phase: outcome ?? "", t: ended }])];
  const groups = operation.groups.flatMap((id) => groupsById.get(id) ?? []);
  return [
    make("p", "name", own === null ? "" : badge(own), operationName(operation)),
    make("p", "quiet", `operation ${operation.operation} of commander ${commander} · ${now}`, ...(site ? [" · ", link("site", site.id, site.name)] : [])),
    ...section("Why", reason ? [reason] : []),
    ...section("Phases", steps.map(({ phase, t }) => [timeLink(t), make("span", t > state.time ? "quiet" : "", phase)])),
    ...section("Cost in all", [
      `${count(killed)} of ${counted(members, "member")} killed, ${counted(operation.vehicles_lost, "vehicle")} lost`,
      `${count(operation.enemies_killed)} of the enemy killed`,
    ]),
    ...section(`Set out with ${counted(operation.groups.length, "group")}`, groups.map(groupLink)),
  ];
}

function describe() {
  if (state.group) return describeGroup(state.group);
  if (state.site) return describeSite(state.site);
  if (state.operation) return describeOperation(state.operation);
  return [make("p", "quiet", `Click a group${operations.length ? ", an arrow" : ""} or a site to see what it is doing, and why.`)];
}

/** @type {unknown} */
let described = null;

export function drawInspector() {
  const selection = state.group ?? state.site ?? state.operation;
  update(part("group"), describe());
  if (selection !== described) part("group").scrollTop = 0;
  described = selection;
}
