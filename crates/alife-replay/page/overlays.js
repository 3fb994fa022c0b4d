// What lies between the ground and the groups: danger, deaths, real fights and routes.

import { INK, WHITE, colourOf } from "#palette";
import { hasDanger, lastUpTo, lookAt, recording, routeAt } from "#recording";
import { camera, isKnown, screenX, screenY, state } from "#state";
import { burst, cross } from "#symbols";

/** @import { Shown } from "#scene" */
/** @import { Pen } from "#symbols" */

const SECONDS_A_DEATH_SHOWS = 600;
const SECONDS_A_REAL_FIGHT_SHOWS = 30;
const SECONDS_TO_HALVE_A_LOSS = 7200;
const SQUARES_ACROSS = 64;

/** The deaths so far, the newest first, for as long as they are younger than so many seconds. */
function* recentDeaths(seconds = Infinity) {
  const deaths = recording.feed.deaths.kept;
  const newest = lastUpTo(deaths.length, (at) => deaths[at][0], state.time - 1);
  for (let at = newest; at >= 0 && state.time - deaths[at][0] < seconds; at--) {
    if (deaths[at][1][0] === camera.map && isKnown(deaths[at][2])) yield deaths[at];
  }
}

/** Where the chosen side has lost members, in the form of the squares of danger. */
function lossSquares() {
  const width = Math.max(10, ...recording.maps[camera.map].size) / SQUARES_ACROSS;
  /** @type {Map<number, number>} */
  const losses = new Map();
  for (const [second, [, x, y], side] of recentDeaths()) {
    if (side !== state.danger) continue;
    const square = Math.floor(y / width) * (SQUARES_ACROSS + 1) + Math.floor(x / width);
    const weight = recording.feed.deaths.oneIn * 0.5 ** ((state.time - second) / SECONDS_TO_HALVE_A_LOSS);
    losses.set(square, (losses.get(square) ?? 0) + weight);
  }
  return [...losses].flatMap(([square, lost]) => {
    const [column, row] = [square % (SQUARES_ACROSS + 1), Math.floor(square / (SQUARES_ACROSS + 1))];
    return [state.danger, camera.map, column * width, row * width, width, Math.min(11, 2.5 * Math.sqrt(lost))];
  });
}

/** The host owns a fight among real groups, so it is known only by its deaths. @param {Pen} pen @param {number} size */
export function drawRealFights(pen, size) {
  /** @type {number[][]} */
  const drawn = [];
  for (const [, [, east, north], , isReal] of recentDeaths(SECONDS_A_REAL_FIGHT_SHOWS)) {
    const [x, y] = [screenX(east), screenY(north)];
    if (!isReal || drawn.some((other) => Math.hypot(other[0] - x, other[1] - y) < 3 * size)) continue;
    drawn.push([x, y]);
    burst(pen, x, y, size);
  }
}

/** @param {Pen} pen */
export function drawDanger(pen) {
  const squares = hasDanger ? lookAt(recording.dangers, state.frame) : lossSquares();
  pen.fillStyle = colourOf(state.danger);
  for (let at = 0; at < squares.length; at += 6) {
    const [side, map, west, south, width, level] = squares.slice(at, at + 6);
    if (side !== state.danger || map !== camera.map) continue;
    pen.globalAlpha = level / 18;
    const [left, top] = [Math.round(screenX(west)), Math.round(screenY(south + width))];
    pen.fillRect(left, top, Math.round(screenX(west + width)) - left, Math.round(screenY(south)) - top);
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen */
export function drawDeaths(pen) {
  const [arm, marked] = [camera.scale > 0.1 ? 3 : 2, new Set()];
  for (const [second, [, east, north], side] of recentDeaths(SECONDS_A_DEATH_SHOWS)) {
    const [x, y] = [Math.round(screenX(east)), Math.round(screenY(north))];
    if (marked.has(x * 65536 + y)) continue;
    marked.add(x * 65536 + y);
    pen.globalAlpha = 0.7 * (1 - (state.time - second) / SECONDS_A_DEATH_SHOWS);
    cross(pen, x, y, arm, colourOf(side));
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {number[]} spots @param {number} width The numbers in a row, which ends with a spot. */
export function trace(pen, spots, width) {
  pen.beginPath();
  for (let at = width - 3; at < spots.length; at += width) {
    if (spots[at] !== camera.map) continue;
    const [x, y] = [screenX(spots[at + 1]), screenY(spots[at + 2])];
    if (spots[at - width] === camera.map) pen.lineTo(x, y);
    else pen.moveTo(x, y);
  }
}

/** @param {Pen} pen @param {Shown[]} shown */
export function drawRoutes(pen, shown) {
  pen.lineWidth = 1;
  for (const { group, status, at } of shown) {
    trace(pen, routeAt(group, state.frame, at), 3);
    pen.strokeStyle = `${colourOf(status.side)}${status.isReal ? "bb" : "44"}`;
    pen.stroke();
  }
}

/** Where a group has been, dotted, and where it is going. @param {Pen} pen @param {Shown} shown */
export function drawJourney(pen, { group, at }) {
  const passed = lastUpTo(group.track.length / 4, (key) => group.track[4 * key], state.frame) + 1;
  trace(pen, [...group.track.slice(0, 4 * passed), 0, ...at], 4);
  Object.assign(pen, { strokeStyle: `${WHITE}bb`, lineWidth: 1.6 });
  pen.setLineDash([1, 5]);
  pen.stroke();
  pen.setLineDash([]);
  trace(pen, routeAt(group, state.frame, at), 3);
  for (const [strokeStyle, lineWidth] of [[`${INK}aa`, 4.5], [WHITE, 2]]) {
    Object.assign(pen, { strokeStyle, lineWidth });
    pen.stroke();
  }
}
