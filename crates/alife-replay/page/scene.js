// Draws everything that moves, and knows what is on the screen.

import { blank, find } from "#dom";
import { count } from "#format";
import { drawFront, hasFront } from "#front";
import { drawDanger, drawDeaths, drawJourney, drawRealFights, drawRoutes } from "#overlays";
import { FIGHT, FONT, HORDE, QUIET, SUPPLY, WHITE, colourOf } from "#palette";
import { groupName, isCache, marksAt, recording, sitesAt, spotAt, statusAt, valueAt } from "#recording";
import { camera, change, fit, isKnown, screenX, screenY, select, state } from "#state";
import { contacts, drawContacts, drawMissions, drawOperations, drawRemains, drawShots, drawSupplyRoutes } from "#story";
import { burst, cache, circle, disc, letter, stampGroup, star, swarm } from "#symbols";

/** @import { Group, Site, Spot } from "#recording" */
/** @import { Pen } from "#symbols" */
/** @typedef {{ x: number, y: number }} Pixel */
/** @typedef {Pixel & { group: Group, status: ReturnType<typeof statusAt>, at: Spot }} Shown */
/** @typedef {Pixel & { text: string, colour: string, down: number, isMinor?: boolean, target?: Target }} Label */
/**
 * @typedef {object} Target Something that can be pointed at.
 * @property {Pixel[]} points
 * @property {number} reach How near one of those the pointer must be, in pixels.
 * @property {number} rank It counts as so many pixels farther, when another is near too.
 * @property {() => string} name
 * @property {() => void} [choose] What a click on it does.
 * @property {boolean} [isSelected]
 * @property {boolean} [isGate]
 */
/** @typedef {{ labels: Label[], targets: Target[] }} Drawn */

const BEACON_MILLISECONDS = 1200;
/** In a side's view, a fight shows if one of its groups is within so many metres. */
const FIGHT_IS_OURS_WITHIN = 1000;
/** A site counts for as much ground as so many squads of eight. */
const SITE_POWER = 2;
const canvas = find("marks", HTMLCanvasElement);
/** @type {Drawn} */
let drawn = { labels: [], targets: [] };

/** @param {Spot} at @returns {Pixel} */
const pixel = ([, x, y]) => ({ x: screenX(x), y: screenY(y) });

/** The groups on the present map that the view has, with their pixels. @returns {Shown[]} */
export function groupsOnMap() {
  const shown = [];
  for (const group of recording.groups.kept) {
    const at = spotAt(group.track, state.frame);
    if (at?.[0] !== camera.map) continue;
    const status = statusAt(group, state.frame);
    if (isKnown(status.side)) shown.push({ group, status, at, x: screenX(at[1]), y: screenY(at[2]) });
  }
  return shown;
}

export const sitesOnMap = () => sitesAt(state.frame, state.view).filter(({ site }) => site.at[0] === camera.map).map((it) => ({ ...it, ...pixel(it.site.at) }));

/** @param {Pixel} pixel */
export const isInView = ({ x, y }) => x > -16 && y > -16 && x < camera.width + 16 && y < camera.height + 16;

/** What is under a pixel, the likeliest first. @param {number} x @param {number} y */
export function targetsNear(x, y) {
  const measured = drawn.targets.map((target) => ({ target, away: Math.min(...target.points.map((it) => Math.hypot(it.x - x, it.y - y))) }));
  const near = measured.filter(({ target, away }) => away <= target.reach);
  return near.sort((one, other) => one.away + one.target.rank - other.away - other.target.rank).map(({ target }) => target);
}

/** All that holds ground, for the front line. @param {Shown[]} shown */
function holders(shown) {
  const onLand = shown.filter(({ status }) => status.force !== "air" && status.force !== "naval");
  return [
    ...onLand.map(({ status, at }) => ({ side: status.side, x: at[1], y: at[2], power: (recording.groups.oneIn * status.roster.length) / 8 })),
    ...sitesOnMap().flatMap(({ site: { at }, owner }) => (owner === null ? [] : [{ side: owner, x: at[1], y: at[2], power: SITE_POWER }])),
    ...contacts().map(({ side, x, y, members, confidence }) => ({ side, x, y, power: (confidence * members) / 8 })),
  ];
}

/** Its largest stock, or that it is short. @param {Site} site */
function stockLabel({ stores, isShort }) {
  const { stock } = valueAt(stores, state.frame, { stock: [], prices: [], people: 0 });
  const [largest] = stock.toSorted((one, other) => other[1] - one[1]);
  if (valueAt(isShort, state.frame, false)) return { text: "short", colour: FIGHT };
  return largest ? { text: `${count(largest[1])} ${largest[0]}`, colour: SUPPLY } : null;
}

/** @param {Pen} pen */
function drawSites(pen) {
  const sites = sitesOnMap();
  for (const { site, owner, hasFallen, x, y } of sites) {
    const pixels = isCache(site) ? 5 : Math.max(sites.length > 100 ? 4 : 9, site.radius * camera.scale);
    const [isSelected, name] = [site === state.site, () => (isCache(site) ? `supply cache: ${site.name}` : site.name)];
    /** @type {Target} */
    const target = { points: [{ x, y }], reach: pixels + 3, rank: -3, name, isSelected, choose: () => select({ site }) };
    drawn.targets.push(target);
    if (isSelected) disc(pen, x, y, pixels + 5, WHITE, "18", 2);
    if (isCache(site)) {
      cache(pen, x, y);
      continue;
    }
    disc(pen, x, y, pixels, hasFallen && owner === null ? HORDE : colourOf(owner), owner === null && !hasFallen ? "14" : "38", 2);
    if (hasFallen) swarm(pen, x, y);
    drawn.labels.push({ x, y, down: -pixels - 6, text: hasFallen ? `${site.name} (fallen)` : site.name, colour: hasFallen ? HORDE : WHITE, target });
    const stock = state.supply && isKnown(owner) && stockLabel(site);
    if (stock) drawn.labels.push({ x, y, down: pixels + 13, ...stock, isMinor: true });
  }
}

/** @param {Pen} pen */
function drawHordes(pen) {
  for (const { track, radius, alive } of state.view < 0 ? recording.hordes.kept : []) {
    const at = spotAt(track, state.frame);
    if (at?.[0] !== camera.map) continue;
    const [{ x, y }, pixels] = [pixel(at), Math.max(13, radius * camera.scale)];
    disc(pen, x, y, pixels, HORDE, "30");
    swarm(pen, x, y);
    drawn.labels.push({ x, y, down: pixels + 14, text: `horde of ${valueAt(alive, state.frame, 0)}`, colour: HORDE });
  }
}

/** @param {Pen} pen */
function drawPlayers(pen) {
  for (const { name, side, track, rings } of recording.players) {
    const at = spotAt(track, state.frame);
    if (at?.[0] !== camera.map || !isKnown(side)) continue;
    const [{ x, y }, [spawn, release]] = [pixel(at), valueAt(rings, state.frame, [0, 0])];
    disc(pen, x, y, spawn * camera.scale, WHITE, "0a", 0.8);
    pen.setLineDash([3, 6]);
    circle(pen, x, y, release * camera.scale);
    pen.strokeStyle = `${WHITE}88`;
    pen.stroke();
    pen.setLineDash([]);
    star(pen, x, y);
    drawn.labels.push({ x, y, down: 23, text: name, colour: WHITE });
  }
}

/** @param {Pen} pen @param {number} size @param {Shown[]} shown */
function drawFights(pen, size, shown) {
  for (const { at, size: groups } of marksAt(recording.marks.fights, state.frame, camera.map)) {
    const isOurs = (/** @type {Shown} */ it) => it.status.activity === "engaged" && Math.hypot(it.at[1] - at[1], it.at[2] - at[2]) < FIGHT_IS_OURS_WITHIN;
    if (state.view < 0 || shown.some(isOurs)) burst(pen, screenX(at[1]), screenY(at[2]), size + Math.min(7, 2 * Math.sqrt(groups)));
  }
}

/** The ground has the gates' symbols. A click on one goes to its other end. */
function noteGates() {
  for (const [here, there] of recording.maps[camera.map].gates) {
    const text = `to ${recording.maps[there[0]].name}`;
    const choose = () => {
      fit(there[0]);
      change({ beacon: { at: there, when: performance.now() } });
    };
    const target = { points: [pixel(here)], reach: 10, rank: -4, name: () => `gate ${text}`, choose, isGate: true };
    drawn.targets.push(target);
    drawn.labels.push({ ...pixel(here), down: 19, text, colour: QUIET, isMinor: true, target });
  }
}

/** Leaves out a label that would lie on an earlier one. A name can be clicked, as its owner can. @param {Pen} pen */
function drawLabels(pen) {
  /** @type {number[][]} */
  const taken = [];
  for (const label of drawn.labels.filter(isInView).sort((one, other) => Number(one.isMinor ?? 0) - Number(other.isMinor ?? 0))) {
    pen.font = label.isMinor ? `500 10.5px ${FONT}` : `600 12px ${FONT}`;
    const half = pen.measureText(label.text).width / 2 + 3;
    const [x, y] = [Math.max(half, Math.min(camera.width - half, label.x)), Math.max(12, Math.min(camera.height - 3, label.y + label.down))];
    if (taken.some((other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < 13)) continue;
    taken.push([x, y, half]);
    letter(pen, label.text, x, y, label.colour);
    label.target?.points.push(...[-0.6, 0, 0.6].map((share) => ({ x: x + share * half, y: y - 4 })));
  }
}

/** @param {Pen} pen */
function drawBeacon(pen) {
  if (!state.beacon) return;
  const { at, when } = state.beacon;
  const left = at[0] === camera.map ? 1 - (performance.now() - when) / BEACON_MILLISECONDS : 0;
  if (left > 0) disc(pen, screenX(at[1]), screenY(at[2]), 12 + 90 * left * left, WHITE, "00", 2);
  change({ beacon: left > 0 ? state.beacon : null });
}

/** @param {Pen} pen @param {Shown[]} inView @param {number} size */
function drawGroups(pen, inView, size) {
  for (const isReal of [false, true]) {
    for (const { x, y, status } of inView) if (status.isReal === isReal) stampGroup(pen, x, y, status, size);
  }
  for (const { group, x, y } of inView) {
    const name = () => groupName(group, state.frame);
    drawn.targets.push({ points: [{ x, y }], reach: 14, rank: 0, name, isSelected: group === state.group, choose: () => select({ group }) });
  }
}

export function drawScene() {
  const [pen, shown] = [blank(canvas), groupsOnMap()];
  const inView = shown.filter(isInView);
  const room = Math.sqrt((camera.width * camera.height) / (inView.length + 1));
  const size = Math.round(2 * Math.min(5, 1.4 + room / 22)) / 2;
  const selected = shown.find(({ group }) => group === state.group);
  drawn = { labels: [], targets: [] };
  if (state.front && hasFront) drawFront(pen, () => holders(shown));
  if (state.danger >= 0) drawDanger(pen);
  if (state.remains) drawRemains(pen, drawn);
  if (state.deaths) drawDeaths(pen);
  drawSites(pen);
  if (state.routes) drawRoutes(pen, shown);
  if (state.supply) drawSupplyRoutes(pen, shown);
  if (state.operations) drawOperations(pen, drawn);
  if (selected) drawJourney(pen, selected);
  drawContacts(pen, drawn);
  drawGroups(pen, inView, size);
  drawFights(pen, size + 1, shown);
  drawRealFights(pen, size + 3);
  if (state.fire) drawShots(pen);
  if (state.missions) drawMissions(pen, drawn);
  drawHordes(pen);
  drawPlayers(pen);
  noteGates();
  if (selected) {
    disc(pen, selected.x, selected.y, 14, WHITE, "22", 2);
    stampGroup(pen, selected.x, selected.y, selected.status, 5);
  }
  if (state.names) drawLabels(pen);
  drawBeacon(pen);
}
