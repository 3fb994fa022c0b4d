// Draws everything that moves, and knows which groups are on the screen.

import { blank, find } from "#dom";
import { drawDanger, drawDeaths, drawJourney, drawRealFights, drawRoutes } from "#overlays";
import { FONT, HORDE, QUIET, WHITE, colourOf } from "#palette";
import { recording, sitesAt, spotAt, statusAt, valueAt } from "#recording";
import { camera, change, screenX, screenY, state } from "#state";
import { burst, circle, letter, stampGroup, star, swarm } from "#symbols";

/** @import { Group, Spot } from "#recording" */
/** @import { Pen } from "#symbols" */
/** @typedef {{ group: Group, status: ReturnType<typeof statusAt>, at: Spot, x: number, y: number }} Shown */
/** @typedef {[text: string, x: number, y: number, colour: string]} Label */

const BEACON_MILLISECONDS = 1200;
const canvas = find("marks", HTMLCanvasElement);

/** The groups on the present map, with their pixels. @returns {Shown[]} */
export function groupsOnMap() {
  const shown = [];
  for (const group of recording.groups.kept) {
    const at = spotAt(group.track, state.frame);
    if (at?.[0] !== camera.map) continue;
    shown.push({ group, status: statusAt(group, state.frame), at, x: screenX(at[1]), y: screenY(at[2]) });
  }
  return shown;
}

/** @param {{ x: number, y: number }} pixel */
export const isInView = ({ x, y }) => x > -16 && y > -16 && x < camera.width + 16 && y < camera.height + 16;

/** The nearest group within so many pixels. @param {number} x @param {number} y */
export function groupNear(x, y, within = 14) {
  let nearest = null;
  for (const shown of groupsOnMap()) {
    const away = Math.hypot(shown.x - x, shown.y - y);
    if (away < within) [within, nearest] = [away, shown];
  }
  return nearest;
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour @param {string} opacity */
function disc(pen, x, y, radius, colour, opacity, lineWidth = 1.5) {
  circle(pen, x, y, radius);
  Object.assign(pen, { fillStyle: colour + opacity, strokeStyle: `${colour}dd`, lineWidth });
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @returns {Label[]} */
function drawSites(pen) {
  return sitesAt(state.frame).filter((site) => site.at[0] === camera.map).map(({ name, at, radius, owner }) => {
    const least = recording.sites.length > 100 ? 4 : 9;
    const [x, y, pixels] = [screenX(at[1]), screenY(at[2]), Math.max(least, radius * camera.scale)];
    disc(pen, x, y, pixels, colourOf(owner), owner === null ? "14" : "38", 2);
    return [name, x, y - pixels - 6, WHITE];
  });
}

/** @param {Pen} pen @returns {Label[]} */
function drawHordes(pen) {
  return recording.hordes.kept.flatMap(({ track, radius, alive }) => {
    const at = spotAt(track, state.frame);
    if (at?.[0] !== camera.map) return [];
    const [x, y, pixels] = [screenX(at[1]), screenY(at[2]), Math.max(13, radius * camera.scale)];
    disc(pen, x, y, pixels, HORDE, "30");
    swarm(pen, x, y);
    return [[`horde of ${valueAt(alive, state.frame)}`, x, y + pixels + 14, HORDE]];
  });
}

/** @param {Pen} pen @returns {Label[]} */
function drawPlayers(pen) {
  return recording.players.flatMap(({ name, track, reaches }) => {
    const at = spotAt(track, state.frame);
    if (at?.[0] !== camera.map) return [];
    const [x, y, [, spawn, release]] = [screenX(at[1]), screenY(at[2]), valueAt(reaches, state.frame)];
    disc(pen, x, y, spawn * camera.scale, WHITE, "10", 1.2);
    pen.setLineDash([3, 6]);
    circle(pen, x, y, release * camera.scale);
    pen.strokeStyle = `${WHITE}88`;
    pen.stroke();
    pen.setLineDash([]);
    star(pen, x, y);
    return [[name, x, y + 23, WHITE]];
  });
}

/** @param {Pen} pen @param {number} size */
function drawFights(pen, size) {
  for (const { at, first, last, groups } of recording.fights.kept) {
    if (at[0] !== camera.map || state.frame < first || state.frame >= last + 1) continue;
    burst(pen, screenX(at[1]), screenY(at[2]), size + Math.min(7, 2 * Math.sqrt(groups)));
  }
}

/** Leaves out a label that would lie on an earlier one. @param {Pen} pen @param {Label[]} labels */
function drawLabels(pen, labels) {
  pen.font = `600 12px ${FONT}`;
  /** @type {number[][]} */
  const taken = [];
  for (const [text, x, y, colour] of labels.filter(([, x, y]) => isInView({ x, y }))) {
    const half = pen.measureText(text).width / 2 + 4;
    if (taken.some((other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < 15)) continue;
    taken.push([x, y, half]);
    letter(pen, text, x, y, colour);
  }
}

/** @returns {Label[]} */
function gateLabels() {
  const { gates } = recording.maps[camera.map];
  return gates.map(([[, x, y], [to]]) => [`to ${recording.maps[to].name}`, screenX(x), screenY(y) + 20, QUIET]);
}

/** @param {Pen} pen */
function drawBeacon(pen) {
  if (!state.beacon) return;
  const left = 1 - (performance.now() - state.beacon.when) / BEACON_MILLISECONDS;
  const [, x, y] = state.beacon.at;
  if (left > 0) disc(pen, screenX(x), screenY(y), 12 + 90 * left * left, WHITE, "00", 2);
  change({ beacon: left > 0 ? state.beacon : null });
}

export function drawScene() {
  const [pen, shown] = [blank(canvas), groupsOnMap()];
  const inView = shown.filter(isInView);
  const room = Math.sqrt((camera.width * camera.height) / (inView.length + 1));
  const size = Math.round(2 * Math.min(5, 1.4 + room / 22)) / 2;
  const selected = shown.find(({ group }) => group === state.selected);
  if (state.danger >= 0) drawDanger(pen);
  if (state.deaths) drawDeaths(pen);
  const sites = drawSites(pen);
  if (state.routes) drawRoutes(pen, shown);
  if (selected) drawJourney(pen, selected);
  for (const isReal of [false, true]) {
    for (const { x, y, status } of inView) if (status.isReal === isReal) stampGroup(pen, x, y, status, size);
  }
  drawFights(pen, size + 1);
  drawRealFights(pen, size + 3);
  const labels = [...drawHordes(pen), ...sites, ...drawPlayers(pen), ...gateLabels()];
  if (selected) {
    disc(pen, selected.x, selected.y, 14, WHITE, "22", 2);
    stampGroup(pen, selected.x, selected.y, selected.status, 5);
  }
  if (state.names) drawLabels(pen, labels);
  drawBeacon(pen);
}
