// Unpacks the recording, and answers what was where at a frame. Frames may be fractional.

/** @typedef {[map: number, x: number, y: number]} Spot */
/** @typedef {[name: string, health: number | null][]} Roster */
/** @typedef {{ time: number, at: Spot, side: number | null, group: number | null, text: string }} Entry */
/** @typedef {"captures" | "operations" | "fights" | "losses" | "spawns" | "hordes"} Kind */
/**
 * @template T
 * @typedef {{ kept: T[], oneIn: number }} Thinned
 */
/**
 * @typedef {object} Group Its lists are flat rows, each starting with a frame.
 * @property {number} id
 * @property {number[]} track Frame, map, x, y.
 * @property {number[]} statuses Frame, side, whether real, labels, orders, reasons, roster.
 * @property {number[]} routes Frame, route.
 * @property {string | null} fate
 */
/** @typedef {{ mode: string, cell: number, columns: number, speeds: string }} Grid */
/**
 * @typedef {object} GameMap
 * @property {string} name
 * @property {[number, number]} size
 * @property {string | null} picture
 * @property {[roadClass: number, points: number[]][]} roads
 * @property {[[number, number], [number, number]][]} links
 * @property {[Spot, Spot][]} gates
 * @property {Grid[]} grids
 */
/** @typedef {{ name: string, at: Spot, radius: number, owners: [number, number | null][], last: number }} Site */
/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {string} seed
 * @property {string[]} sides
 * @property {GameMap[]} maps
 * @property {{ times: number[], minuteOfDay: number[], members: number[][], groups: number[][],
 *   slotUnit: string, slotsUsed: number[], slotLimit: (number | null)[], otherPools: number[],
 *   queue: number[] }} series
 * @property {{ kept: Group[], oneIn: number, realOneIn: number, lines: string[][], rosters: Roster[],
 *   routes: number[][] }} groups
 * @property {{ name: string, track: number[],
 *   reaches: [number, [kind: string, spawn: number, release: number]][] }[]} players
 * @property {Site[]} sites
 * @property {Thinned<{ at: Spot, first: number, last: number, groups: number }>} fights
 * @property {Thinned<{ radius: number, track: number[], alive: [number, number][] }>} hordes
 * @property {Thinned<{ frame: number, squares: number[] }>} dangers
 * @property {Record<Kind, Thinned<Entry>> & { deaths: Thinned<[second: number, at: Spot, side: number, isReal: boolean]> }} feed
 */

/** @returns {Promise<Recording>} */
async function unpack() {
  const text = atob(document.getElementById("recording")?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Recording} */
  const unpacked = await new Response(stream).json();
  for (const group of unpacked.groups.kept) {
    accumulate(group.statuses, 7);
    accumulate(group.routes, 2);
  }
  for (const { track } of [...unpacked.groups.kept, ...unpacked.players, ...unpacked.hordes.kept]) {
    accumulate(track, 4);
  }
  for (const route of unpacked.groups.routes) accumulate(route, 3);
  for (const { squares } of unpacked.dangers.kept) accumulate(squares, 6);
  for (const [, points] of unpacked.maps.flatMap((map) => map.roads)) accumulate(points, 2);
  return unpacked;
}

/** Turns rows of differences back into values. @param {number[]} rows @param {number} width */
function accumulate(rows, width) {
  for (let at = width; at < rows.length; at++) rows[at] += rows[at - width];
}

export const recording = await unpack();
const { times } = recording.series;
export const start = times[0];
export const end = times[times.length - 1];
/** Whether any side remembered danger. If not, the page shows where each side has lost members. */
export const hasDanger = recording.dangers.kept.some((look) => look.squares.length);
export const groupsById = new Map(recording.groups.kept.map((group) => [group.id, group]));

/**
 * The last position whose rising key is at most `limit`, or -1.
 * @param {number} count @param {(position: number) => number} key @param {number} limit
 */
export function lastUpTo(count, key, limit) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Where the row in force at a frame starts. @param {number[]} rows @param {number} width @param {number} frame */
function rowAt(rows, width, frame) {
  return width * lastUpTo(rows.length / width, (row) => rows[row * width], frame);
}

/**
 * @template T
 * @param {[number, T][]} changes @param {number} frame
 */
export function valueAt(changes, frame) {
  return changes[Math.max(0, lastUpTo(changes.length, (at) => changes[at][0], frame))][1];
}

/** @param {number} time */
export function frameAt(time) {
  const before = Math.max(0, lastUpTo(times.length, (at) => times[at], time));
  if (before === times.length - 1) return before;
  return before + (time - times[before]) / (times[before + 1] - times[before]);
}

/** Null before and after its life. @param {number[]} track @param {number} frame @returns {Spot | null} */
export function spotAt(track, frame) {
  const at = rowAt(track, 4, frame);
  if (at < 0 || frame >= track[track.length - 4] + 1) return null;
  const [map, x, y] = [track[at + 1], track[at + 2], track[at + 3]];
  if (track[at + 5] !== map) return [map, x, y];
  const share = (frame - track[at]) / (track[at + 4] - track[at]);
  return [map, x + (track[at + 6] - x) * share, y + (track[at + 7] - y) * share];
}

/** @param {Group} group @param {number} frame */
export function statusAt({ statuses }, frame) {
  const { lines, rosters } = recording.groups;
  const at = Math.max(0, rowAt(statuses, 7, frame));
  const [template, force, stage, activity] = lines[statuses[at + 3]];
  return {
    since: times[statuses[at]],
    side: statuses[at + 1],
    isReal: statuses[at + 2] === 1,
    template, force, stage, activity,
    orders: lines[statuses[at + 4]],
    reasons: lines[statuses[at + 5]],
    roster: rosters[statuses[at + 6]],
  };
}

/** What is left of a group's route, as flat spots. @param {Group} group @param {number} frame @param {Spot} here */
export function routeAt(group, frame, here) {
  const row = rowAt(group.routes, 2, frame);
  if (row < 0) return [];
  const route = recording.groups.routes[group.routes[row + 1]];
  let [map, x, y] = spotAt(group.track, group.routes[row]) ?? here;
  let [nearest, next] = [Infinity, 0];
  for (let at = 0; at < route.length; at += 3) {
    const [east, north] = route[at] === map ? [route[at + 1] - x, route[at + 2] - y] : [0, 0];
    const along = ((here[1] - x) * east + (here[2] - y) * north) / (east * east + north * north || 1);
    const share = Math.min(1, Math.max(0, along));
    const away = (x + east * share - here[1]) ** 2 + (y + north * share - here[2]) ** 2;
    if (map === here[0] && away < nearest) [nearest, next] = [away, at];
    [map, x, y] = [route[at], route[at + 1], route[at + 2]];
  }
  return [...here, ...route.slice(next)];
}

/** @param {number} frame */
export function sitesAt(frame) {
  const standing = recording.sites.filter((site) => site.owners[0][0] <= frame && frame < site.last + 1);
  return standing.map((site) => ({ ...site, owner: valueAt(site.owners, frame) }));
}
