// The layers that tell the war's story: operations, supply, fire, missions, remains and contacts.

import { counted } from "#format";
import { trace } from "#overlays";
import { FIGHT, INK, SUPPLY, WHITE, colourOf } from "#palette";
import {
  goalOf, isUnderWay, lastUpTo, lookAt, marksAt, operationName, phaseAt, recording, routeAt, sideName, sideNamed,
} from "#recording";
import { camera, isKnown, screenX, screenY, select, state } from "#state";
import { ARROW_BEND, arrow, circle, contact, corpse, disc, flag, parked, wreck } from "#symbols";

/** @import { Spot } from "#recording" */
/** @import { Drawn, Shown } from "#scene" */
/** @import { Pen } from "#symbols" */

/** A shot shows for so long after it lands, or for so long on the viewer's clock if that is more. */
const SECONDS_A_SHOT_SHOWS = 45;
const SECONDS_ON_SCREEN = 1;
const LONGEST_FLIGHT_SECONDS = 600;
/** An operation that goes less far on the screen is a ring. */
const SHORTEST_ARROW = 26;
/** The greatest confidence in a contact. */
const LEVELS = 8;

export const hasSupply = recording.feed.supply.kept.length > 0
  || recording.sites.some(({ stores }) => stores.some(([, { stock }]) => stock.length))
  || recording.groups.kept.some(({ statuses }) => statuses.some((flags, at) => at % 7 === 2 && flags & 2));

/** @param {Spot} at */
const pixel = ([, x, y]) => ({ x: screenX(x), y: screenY(y) });

/** @param {Pen} pen @param {Drawn} drawn */
export function drawOperations(pen, drawn) {
  for (const operation of recording.report.operations) {
    if (!isUnderWay(operation, state.time) && operation !== state.operation) continue;
    const [side, goal, isSelected] = [sideNamed(operation.side), goalOf(operation), operation === state.operation];
    if (goal[0] !== camera.map || !isKnown(side)) continue;
    const [from, to, colour] = [pixel([0, ...operation.from]), pixel(goal), colourOf(side)];
    const [right, down, phase] = [to.x - from.x, to.y - from.y, phaseAt(operation, state.time)];
    const [length, isMinor] = [Math.hypot(right, down), ["scout", "patrol"].includes(operation.kind)];
    const opacity = isSelected || phase === "assault" ? "ee" : isMinor ? "77" : "99";
    const isArrow = length >= SHORTEST_ARROW;
    if (isArrow) {
      // It stops short, so that the site can still be seen and clicked.
      const tip = [to.x - (10 * right) / length, to.y - (10 * down) / length];
      const width = isMinor ? 2 : Math.min(11, 3 + 1.6 * Math.sqrt(operation.groups.length));
      arrow(pen, [from.x, from.y], tip, width, isSelected ? WHITE : colour, opacity);
    } else if (!isMinor || isSelected) {
      pen.setLineDash([4, 4]);
      disc(pen, to.x, to.y, 17, isSelected ? WHITE : colour, "00", 2);
      pen.setLineDash([]);
    } else continue;
    const along = (/** @type {number} */ share) => {
      const bend = 4 * ARROW_BEND * share * (1 - share);
      return isArrow ? { x: from.x + right * share + down * bend, y: from.y + down * share - right * bend } : { x: to.x, y: to.y + 17 };
    };
    const name = () => `${operationName(operation)}, phase ${phase}. ${operation.reason}`;
    const pieces = Math.ceil(Math.min(40, 1 + length / 12));
    const points = Array.from({ length: pieces + 1 }, (_, at) => along(0.2 + (0.65 * at) / pieces));
    drawn.targets.push({ points, reach: 9, rank: 6, name, isSelected, choose: () => select({ operation }) });
    if (!isMinor || isSelected) drawn.labels.push({ ...along(0.45), text: phase === operation.kind ? phase : `${operation.kind} · ${phase}`, colour, down: isArrow ? -9 : 14, isMinor: true });
  }
}

/** The way that is left to each group that hauls goods. @param {Pen} pen @param {Shown[]} shown */
export function drawSupplyRoutes(pen, shown) {
  for (const { group, at } of shown.filter(({ status }) => status.hauls)) {
    trace(pen, routeAt(group, state.frame, at), 3);
    strokeSupply(pen);
  }
}

/** @param {Pen} pen */
export function strokeSupply(pen) {
  Object.assign(pen, { strokeStyle: `${INK}77`, lineWidth: 3.5 });
  pen.stroke();
  pen.setLineDash([5, 5]);
  Object.assign(pen, { strokeStyle: SUPPLY, lineWidth: 1.6 });
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen */
export function drawShots(pen) {
  const shots = recording.feed.shots.kept;
  const shows = Math.max(SECONDS_A_SHOT_SHOWS, state.isPlaying ? SECONDS_ON_SCREEN * state.speed : 0);
  const newest = lastUpTo(shots.length, (at) => shots[at].time, state.time);
  for (let at = newest; at >= 0 && state.time - shots[at].time < LONGEST_FLIGHT_SECONDS + shows; at--) {
    const { lands, side, from, aim, scatter } = shots[at];
    if (aim[0] !== camera.map || state.time > lands + shows || !isKnown(side)) continue;
    const [gun, target] = [pixel(from), pixel(aim)];
    pen.globalAlpha = Math.min(1, 1 - (state.time - lands) / shows);
    pen.beginPath();
    pen.moveTo(gun.x, gun.y);
    pen.lineTo(target.x, target.y);
    pen.setLineDash([2, 4]);
    Object.assign(pen, { strokeStyle: colourOf(side), lineWidth: 1.2 });
    pen.stroke();
    pen.setLineDash([]);
    disc(pen, target.x, target.y, Math.max(7, scatter * camera.scale), FIGHT, state.time < lands ? "00" : "30");
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Drawn} drawn */
export function drawMissions(pen, drawn) {
  for (const { at, side, text } of marksAt(recording.marks.missions, state.frame, camera.map)) {
    if (!isKnown(side)) continue;
    // Each side's flag has its own place beside the goal, so that two never coincide.
    const { x, y } = { x: pixel(at).x + 18 + 11 * ((side ?? 0) % 4), y: pixel(at).y - 2 };
    flag(pen, x, y, colourOf(side));
    drawn.targets.push({ points: [{ x, y }], reach: 8, rank: 0, name: () => `${sideName(side)}'s mission: ${text}` });
  }
}

/** @param {Pen} pen @param {Drawn} drawn */
export function drawRemains(pen, drawn) {
  for (const list of /** @type {const} */ (["remains", "parked"])) {
    for (const { at, side, text, size } of marksAt(recording.marks[list], state.frame, camera.map)) {
      if (!isKnown(side)) continue;
      const point = pixel(at);
      const [what, draw] = list === "parked" ? ["parked", parked] : size ? ["wrecked", wreck] : ["dead", corpse];
      draw(pen, point.x, point.y, colourOf(side));
      drawn.targets.push({ points: [point], reach: 6, rank: 4, name: () => `${what} ${side === null ? "" : `${sideName(side)} `}${text}` });
    }
  }
}

/** What the chosen side knows of its enemies on this map. */
export function contacts() {
  const rows = state.view < 0 ? [] : lookAt(recording.contacts, state.frame);
  const found = [];
  for (let at = 0; at < rows.length; at += 8) {
    const [knownTo, side, map, x, y, radius, level, members] = rows.slice(at, at + 8);
    if (knownTo === state.view && map === camera.map) found.push({ side, x, y, radius, confidence: level / LEVELS, members });
  }
  return found;
}

/** @param {Pen} pen @param {Drawn} drawn */
export function drawContacts(pen, drawn) {
  for (const { side, x, y, radius, confidence, members } of contacts()) {
    const [point, colour] = [pixel([0, x, y]), colourOf(side < 0 ? null : side)];
    pen.globalAlpha = 0.25 + 0.75 * confidence;
    circle(pen, point.x, point.y, radius * camera.scale);
    Object.assign(pen, { strokeStyle: `${colour}44`, lineWidth: 1 });
    pen.stroke();
    contact(pen, point.x, point.y, colour);
    const name = () => `contact: ${side < 0 ? "someone" : sideName(side)}, as strong as ${counted(members, "soldier")}, within ${radius} m`;
    drawn.targets.push({ points: [point], reach: 9, rank: 1, name });
  }
  pen.globalAlpha = 1;
}
