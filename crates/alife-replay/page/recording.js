// Unpacks the recording, and answers what was where at a frame. Frames may be fractional.

/** @typedef {[map: number, x: number, y: number]} Spot */
/** @typedef {[name: string, health: number | null][]} Roster */
/** @typedef {{ time: number, at: Spot, side: number | null, group: number | null, site: number | null, text: string }} Entry */
/** @typedef {"captures" | "operations" | "missions" | "fire" | "supply" | "life" | "fights" | "losses" | "hordes" | "spawns"} Kind */
/**
 * @template T
 * @typedef {{ kept: T[], oneIn: number }} Thinned
 */
/**
 * @template T
 * @typedef {[frame: number, value: T][]} Changes
 */
/**
 * @typedef {object} Group Its lists are flat rows, each starting with a frame.
 * @property {number} id
 * @property {number[]} track Frame, map, x, y.
 * @property {number[]} statuses Frame, side, flags (1 is real, 2 hauls), labels, orders, reasons, roster.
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
/** @typedef {{ stock: [string, number][], prices: [good: string, offers: number, asks: number][], people: number }} Stores */
/**
 * @typedef {object} Site
 * @property {number} id
 * @property {string} name
 * @property {string} kind
 * @property {Spot} at
 * @property {number} radius
 * @property {Changes<number | null>} owners
 * @property {Changes<[side: number, believedOwner: number | null][]>} mistaken
 * @property {Changes<boolean>} hasFallen
 * @property {Changes<boolean>} isShort
 * @property {Changes<Stores>} stores
 * @property {number} last
 */
/** @typedef {{ at: Spot, side: number | null, text: string, size: number, first: number, end: number | null }} Mark */
/** @typedef {{ name: string, side: number | null, track: number[], rings: Changes<[spawn: number, release: number]> }} Player */
/** @typedef {{ time: number, lands: number, side: number, from: Spot, aim: Spot, scatter: number }} Shot */
/** @typedef {Thinned<{ frame: number, rows: number[] }>} Looks */
/**
 * @typedef {object} Operation As `alife run --json` has it.
 * @property {string} commander
 * @property {number} operation
 * @property {string} side
 * @property {string} kind
 * @property {string} site
 * @property {string} map
 * @property {[number, number]} from
 * @property {[number, number]} at
 * @property {string} reason
 * @property {number} started_s
 * @property {number | null} ended_s
 * @property {string | null} outcome
 * @property {{ phase: string, t: number }[]} phases
 * @property {number[]} groups
 * @property {number} members
 * @property {number} killed
 * @property {number} vehicles_lost
 * @property {number} enemies_killed
 */
/** @typedef {{ by_side: string | null, by_kind: string | null, side: string | null, kind: string, vehicles: boolean, count: number }} Kills */
/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {string} seed
 * @property {string} note
 * @property {{ name: string, enemies: number[], friends: number[], keepsContacts: boolean }[]} sides
 * @property {GameMap[]} maps
 * @property {number} controlRange
 * @property {{ times: number[], minuteOfDay: Changes<number>, sides: Record<"members" | "groups" | "dead", Changes<number>>[],
 *   goods: Record<string, Changes<number>>, populations: Record<string, Changes<number>>, slotUnit: string,
 *   slotsUsed: Changes<number>, slotLimit: Changes<number | null>, otherPools: Changes<number>, queue: Changes<number> }} series
 * @property {{ kept: Group[], oneIn: number, realOneIn: number, lines: string[][], rosters: Roster[],
 *   routes: number[][] }} groups
 * @property {Player[]} players
 * @property {Site[]} sites
 * @property {Record<"fights" | "missions" | "parked" | "remains", Thinned<Mark>>} marks
 * @property {Thinned<{ radius: number, track: number[], alive: Changes<number> }>} hordes
 * @property {Looks} dangers Rows of side, map, west edge, south edge, width and level.
 * @property {Looks} contacts Rows of the side that knows, the target's side or -1, map, x, y, radius, confidence and strength.
 * @property {Record<Kind, Thinned<Entry>> & { shots: Thinned<Shot>,
 *   deaths: Thinned<[second: number, at: Spot, side: number, isReal: boolean]> }} feed
 * @property {{ since_s: number, kills: Kills[], operations: Operation[], operations_left_out: number }} report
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
  for (const { rows } of unpacked.dangers.kept) accumulate(rows, 6);
  for (const { rows } of unpacked.contacts.kept) accumulate(rows, 8);
  for (const [, points] of unpacked.maps.flatMap((map) => map.roads)) accumulate(points, 2);
  return unpacked;
}

/** Turns rows of differences back into values. @param {number[]} rows @param {number} width */
function accumulate(rows, width) {
  for (let at = width; at < rows.length; at++) rows[at] += rows[at - width];
}

export const recording = await unpack();
export const { times } = recording.series;
export const start = times[0];
export const end = times[times.length - 1];
/** Whether any side remembered danger. If not, the page shows where each side has lost members. */
export const hasDanger = recording.dangers.kept.some((look) => look.rows.length);
export const groupsById = new Map(recording.groups.kept.map((group) => [group.id, group]));
export const sitesById = new Map(recording.sites.map((site) => [site.id, site]));

/** @param {number | null} side */
export const sideName = (side) => (side === null ? "nobody" : recording.sides[side].name);

/** @param {string | null} name */
export function sideNamed(name) {
  const side = recording.sides.findIndex((it) => it.name === name);
  return side < 0 ? null : side;
}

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
 * The change that is in force at a frame, if any is.
 * @template T
 * @param {Changes<T>} changes @param {number} frame @returns {[frame: number, value: T] | undefined}
 */
export const changeAt = (changes, frame) => changes[lastUpTo(changes.length, (at) => changes[at][0], frame)];

/**
 * @template T
 * @param {Changes<T>} changes @param {number} frame @param {T} before What it is before its first change.
 */
export function valueAt(changes, frame, before) {
  const change = changeAt(changes, frame);
  return change ? change[1] : before;
}

/** @param {Looks} looks @param {number} frame */
export const lookAt = ({ kept }, frame) => kept[lastUpTo(kept.length, (at) => kept[at].frame, frame)]?.rows ?? [];

/** @param {Thinned<Mark>} marks @param {number} frame @param {number} map */
export const marksAt = ({ kept }, frame, map) => kept.filter((it) => it.at[0] === map && it.first <= frame && frame < (it.end ?? Infinity));

/** @param {number} time */
export function frameAt(time) {
  const before = Math.max(0, lastUpTo(times.length, (at) => times[at], time));
  if (before === times.length - 1) return before;
  return before + (time - times[before]) / (times[before + 1] - times[before]);
}

/** The time of the first sample that shows what happened at a time. @param {number} time */
export function sampleAfter(time) {
  const before = lastUpTo(times.length, (at) => times[at], time);
  return times[before] === time ? time : (times[before + 1] ?? end);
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
  const [template, force, stage, activity, key, cargo] = lines[statuses[at + 3]];
  return {
    since: times[statuses[at]],
    side: statuses[at + 1],
    isReal: (statuses[at + 2] & 1) !== 0,
    hauls: (statuses[at + 2] & 2) !== 0,
    template, force, stage, activity, key, cargo,
    orders: lines[statuses[at + 4]],
    reasons: lines[statuses[at + 5]],
    roster: rosters[statuses[at + 6]],
  };
}

/** @param {Group} group @param {number} frame */
export function groupName(group, frame) {
  const { side, template } = statusAt(group, frame);
  return `${sideName(side)} ${template} ${group.id}`;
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

/** @param {Site} site */
export const isCache = (site) => site.kind === "cache";

/** @param {Site} site @param {number} frame */
export const siteStands = (site, frame) => site.owners[0][0] <= frame && frame < site.last + 1;

/** The sites that stand, each with its owner as a side believes it, or with -1 as it is. @param {number} frame */
export function sitesAt(frame, view = -1) {
  return recording.sites.filter((site) => siteStands(site, frame)).map((site) => {
    const belief = valueAt(site.mistaken, frame, []).find(([side]) => side === view);
    return { site, owner: belief ? belief[1] : valueAt(site.owners, frame, null), hasFallen: valueAt(site.hasFallen, frame, false) };
  });
}

/** @param {Operation} operation @param {number} time */
export const isUnderWay = (operation, time) => operation.started_s <= time && time < (operation.ended_s ?? Infinity);

/** @param {Operation} operation @param {number} time */
export const phaseAt = ({ phases }, time) => (phases.findLast(({ t }) => t <= time) ?? phases[0])?.phase ?? "";

/** @param {Operation} operation @returns {Spot} */
export const goalOf = ({ map, at }) => [Math.max(0, recording.maps.findIndex(({ name }) => name === map)), ...at];

/** @param {Operation} operation */
export const operationName = ({ side, kind, site }) => `${side} ${kind}: ${site}`;
