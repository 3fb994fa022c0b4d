// The address, which always names the moment and the selection, as `#t=1200&group=57` does.

import { notify } from "#dom";
import { groupsById, recording, siteStands, start } from "#recording";
import { goToGroup, goToOperation, goToSite } from "#selection";
import { camera, change, fit, select, state } from "#state";
import { goToTypedTime } from "#timeline";

/** @import { Operation } from "#recording" */

/** Browsers refuse to change the address much more often than this. */
const MILLISECONDS_APART = 150;
const MILLISECONDS_APART_IN_PLAY = 1000;
let [writtenAt, later, firstMap] = [-Infinity, 0, 0];
/** The address as it was last followed or written. */
let knownAddress = "";

/** @param {Operation} operation */
const operationKey = ({ commander, operation }) => `${commander}.${operation}`;

/**
 * @template T
 * @param {T | undefined} found @param {(found: T) => void} use
 */
function withFound(found, use) {
  if (found !== undefined) use(found);
  return found !== undefined;
}

/** @param {{ name: string }[]} list @param {string} name */
const positionOf = (list, name) => [...list.keys()].find((at) => list[at].name === name);

/** A name may have passed from one site to another. @param {string} name */
function siteNamed(name) {
  const named = recording.sites.filter((site) => site.name === name);
  return named.find((site) => siteStands(site, state.frame)) ?? named[0];
}

/** Each obeys one part of an address, and says whether it could. @type {[string, (value: string, keepsTime: boolean) => boolean][]} */
const PARTS = [
  ["view", (name) => withFound(positionOf(recording.sides, name), (view) => change({ view })) && recording.sides[state.view].keepsContacts],
  ["group", (id, keepsTime) => withFound(groupsById.get(Number(id)), (group) => goToGroup(group, keepsTime))],
  ["site", (name, keepsTime) => withFound(siteNamed(name), (site) => goToSite(site, keepsTime))],
  ["operation", (key, keepsTime) => withFound(recording.report.operations.findLast((it) => operationKey(it) === key), (it) => goToOperation(it, keepsTime))],
  ["map", (name) => withFound(positionOf(recording.maps, name), (map) => map === camera.map || fit(map))],
];

function followAddress() {
  knownAddress = location.hash;
  const wishes = new URLSearchParams(knownAddress.slice(1));
  const problems = [goToTypedTime(wishes.get("t") ?? String(start))];
  select({});
  change({ view: -1, isPlaying: false });
  for (const [key, obey] of PARTS) {
    const value = wishes.get(key);
    if (value === null || obey(value, wishes.has("t"))) continue;
    const isThinned = key === "group" && recording.groups.oneIn > 1;
    problems.push(`This replay has no ${key} ${value}.${isThinned ? " It keeps only some of the groups." : ""}`);
    if (key === "view") change({ view: -1 });
  }
  const unknown = [...wishes.keys()].filter((key) => key !== "t" && !PARTS.some(([known]) => known === key));
  notify([...problems, ...unknown.map((key) => `An address has no part “${key}”.`)].filter(Boolean).join(" "));
}

function presentAddress() {
  const { time, group, site, operation, view } = state;
  const parts = Object.entries({
    t: Number(time.toFixed(3)),
    group: group?.id,
    site: site?.name,
    operation: operation ? operationKey(operation) : undefined,
    map: camera.map === firstMap ? undefined : recording.maps[camera.map].name,
    view: recording.sides[view]?.name,
  }).filter(([, value]) => value !== undefined);
  const isAsOpened = parts.length === 1 && time === start;
  return isAsOpened ? "" : `#${new URLSearchParams(parts.map(([key, value]) => [key, String(value)]))}`;
}

export function setUpAddress() {
  firstMap = camera.map;
  followAddress();
  addEventListener("hashchange", followAddress);
}

export function writeAddress() {
  clearTimeout(later);
  // The browser changes the address some time before it sends `hashchange`, and what the reader typed must last until then.
  if (location.hash !== knownAddress) return;
  const address = presentAddress();
  if (address === location.hash) return;
  const wait = writtenAt + (state.isPlaying ? MILLISECONDS_APART_IN_PLAY : MILLISECONDS_APART) - performance.now();
  if (wait > 0) {
    later = setTimeout(writeAddress, wait);
    return;
  }
  writtenAt = performance.now();
  history.replaceState(null, "", address || location.href.split("#")[0]);
  knownAddress = location.hash;
}
