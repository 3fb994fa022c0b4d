// What the viewer has chosen, and the camera.

import { end, frameAt, recording, start } from "#recording";

/** @import { Group, Operation, Site, Spot } from "#recording" */

export const SPEEDS = [1, 5, 15, 30, 60, 120, 300, 1200, 6000];

/** The pixels round a fitted map, so that what stands at its edge is whole. */
const MARGIN = 22;

export const state = {
  time: start,
  frame: 0,
  isPlaying: false,
  speed: SPEEDS.find((speed) => (end - start) / speed <= 150) ?? 6000,
  /** At most one of these three is selected. @type {Group | null} */
  group: null,
  /** @type {Site | null} */
  site: null,
  /** @type {Operation | null} */
  operation: null,
  follows: false,
  /** The side whose knowledge is shown, or -1 for the truth. */
  view: -1,
  front: true,
  operations: true,
  supply: true,
  fire: true,
  missions: true,
  remains: true,
  routes: false,
  deaths: true,
  names: true,
  /** The mode whose route grid is shown, or none. */
  grid: "",
  /** The side whose danger is shown, or -1. */
  danger: -1,
  /** Where the last jump led, and when by the browser's clock. @type {{ at: Spot, when: number } | null} */
  beacon: null,
  isStale: true,
};

/** `x` and `y` are the metres at the middle, and `scale` is pixels to a metre. */
export const camera = { map: 0, x: 0, y: 0, scale: 1, width: 1, height: 1, isFitted: true };

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes, { isStale: true });
}

/** @param {Partial<Pick<typeof state, "group" | "site" | "operation">>} selection */
export function select(selection) {
  change({ group: null, site: null, operation: null, follows: false, ...selection });
}

/** Whether the chosen view has what belongs to a side. @param {number | null} side */
export function isKnown(side) {
  return state.view < 0 || side === state.view || (side !== null && recording.sides[state.view].friends.includes(side));
}

/** @param {number} time */
export function seek(time) {
  const within = Math.min(end, Math.max(start, time));
  change({ time: within, frame: frameAt(within) });
}

export function togglePlay() {
  if (!state.isPlaying && state.time >= end) seek(start);
  change({ isPlaying: !state.isPlaying });
}

/** @param {number} x */
export const screenX = (x) => camera.width / 2 + (x - camera.x) * camera.scale;
/** @param {number} y */
export const screenY = (y) => camera.height / 2 - (y - camera.y) * camera.scale;

/** @param {number} map */
function fittingScale(map) {
  const [width, height] = recording.maps[map].size.map((side) => Math.max(side, 10));
  const [across, down] = [camera.width, camera.height].map((side) => Math.max(side / 2, side - 2 * MARGIN));
  return Math.min(across / width, down / height);
}

export function fit(map = camera.map) {
  const [x, y] = recording.maps[map].size.map((side) => side / 2);
  Object.assign(camera, { map, x, y, scale: fittingScale(map), isFitted: true });
  change({ follows: false });
}

/** Moves the picture by so many pixels. @param {number} right @param {number} down */
export function pan(right, down) {
  const [width, height] = recording.maps[camera.map].size;
  camera.x = Math.min(width, Math.max(0, camera.x - right / camera.scale));
  camera.y = Math.min(height, Math.max(0, camera.y + down / camera.scale));
  camera.isFitted = false;
  change({ follows: false });
}

/** Zooms about a pixel. @param {number} factor */
export function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
  const [least, follows] = [fittingScale(camera.map), state.follows];
  const scale = Math.min(Math.max(1.5, least * 4), Math.max(least / 2, camera.scale * factor));
  const shift = 1 - scale / camera.scale;
  camera.scale = scale;
  pan((x - camera.width / 2) * shift, (y - camera.height / 2) * shift);
  change({ follows });
}

/** @param {Spot} spot */
export function centreOn([map, x, y]) {
  Object.assign(camera, { map, x, y, scale: Math.max(camera.scale, fittingScale(map) / 2), isFitted: false });
}

/** Goes near enough to tell groups apart. @param {Spot} at */
export function jumpTo(at) {
  if (at[0] !== camera.map) fit(at[0]);
  centreOn(at);
  camera.scale = Math.max(camera.scale, camera.height / 6000);
  change({ follows: false, beacon: { at, when: performance.now() } });
}
