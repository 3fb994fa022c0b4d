// What lies between the ground and the groups: danger, deaths and routes.

import { INK, WHITE, colourOf } from "#palette";
import { lastUpTo, recording, routeAt } from "#recording";
import { camera, screenX, screenY, state } from "#state";

/** @import { Shown } from "#scene" */
/** @import { Pen } from "#symbols" */

const SECONDS_A_DEATH_SHOWS = 600;

/** @param {Pen} pen */
export function drawDanger(pen) {
  const looks = recording.dangers.kept;
  const squares = looks[lastUpTo(looks.length, (at) => looks[at].frame, state.frame)]?.squares ?? [];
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
  const deaths = recording.feed.deaths.kept;
  const newest = lastUpTo(deaths.length, (at) => deaths[at][0], state.time - 1);
  const [arm, marked] = [camera.scale > 0.1 ? 3 : 2, new Set()];
  pen.lineWidth = 1;
  for (let at = newest; at >= 0 && state.time - deaths[at][0] < SECONDS_A_DEATH_SHOWS; at--) {
    const [second, [map, east, north], side] = deaths[at];
    const [x, y] = [Math.round(screenX(east)), Math.round(screenY(north))];
    if (map !== camera.map || marked.has(x * 65536 + y)) continue;
    marked.add(x * 65536 + y);
    pen.globalAlpha = 0.7 * (1 - (state.time - second) / SECONDS_A_DEATH_SHOWS);
    pen.strokeStyle = colourOf(side);
    pen.beginPath();
    for (const slope of [arm, -arm]) {
      pen.moveTo(x - arm, y - slope);
      pen.lineTo(x + arm, y + slope);
    }
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {number[]} spots @param {number} width The numbers in a row, which ends with a spot. */
function trace(pen, spots, width) {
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
