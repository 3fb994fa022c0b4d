// Going to a group, a site or an operation, and following a group.

import { make, notify } from "#dom";
import { goalOf, groupName, groupsById, isUnderWay, recording, sampleAfter, siteStands, sitesById, spotAt, times } from "#recording";
import { camera, centreOn, change, fit, jumpTo, seek, select, state } from "#state";

/** @import { Group, Operation, Site } from "#recording" */

/** The selected group and its map, when they were last drawn. @type {[Group | null, number]} */
let lastSeen = [null, 0];

/** Goes to where a track is, or was nearest in time. @param {number[]} track */
export function goToTrack(track, keepsTime = false) {
  const frame = spotAt(track, state.frame) ? state.frame : track[state.frame < track[0] ? 0 : track.length - 4];
  if (!keepsTime && frame !== state.frame) seek(times[frame]);
  const at = spotAt(track, frame);
  if (at) jumpTo(at);
}

/** @param {Group} group */
export function goToGroup(group, keepsTime = false) {
  goToTrack(group.track, keepsTime);
  select({ group });
}

/** @param {Site} site */
export function goToSite(site, keepsTime = false) {
  if (!keepsTime && !siteStands(site, state.frame)) seek(times[site.owners[0][0]]);
  jumpTo(site.at);
  select({ site });
}

/** @param {Operation} operation */
export function goToOperation(operation, keepsTime = false) {
  if (!keepsTime && !isUnderWay(operation, state.time)) seek(sampleAfter(operation.started_s));
  fit(goalOf(operation)[0]);
  select({ operation });
}

/**
 * A button that leads somewhere. It holds only data, so that an equal one can stand in for it.
 * @param {"group" | "site" | "operation" | "time"} kind @param {number} key @param {(Node | string)[]} children
 */
export function link(kind, key, ...children) {
  const button = make("button", "link", ...children);
  Object.assign(button.dataset, { kind, key });
  return button;
}

export function setUpLinks() {
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(".link");
    if (!(button instanceof HTMLElement)) return;
    const { kind } = button.dataset;
    const key = Number(button.dataset.key);
    const [group, site] = [groupsById.get(key), sitesById.get(key)];
    // The button is about to be replaced, and the focus should stay in the panel.
    if (kind !== "time") button.closest("div")?.focus({ preventScroll: true });
    button.closest("dialog")?.close();
    if (kind === "group" && group) goToGroup(group);
    if (kind === "site" && site) goToSite(site);
    if (kind === "operation") goToOperation(recording.report.operations[key]);
    if (kind === "time") seek(key);
  });
}

export function toggleFollow() {
  if (state.group) change({ follows: !state.follows });
  else notify("Select a group to follow.");
}

/** Goes through a gate with the selected group, and keeps it in the middle if that is wanted. */
export function followGroup() {
  const { group, follows, frame } = state;
  const at = group && spotAt(group.track, frame);
  if (group && at && lastSeen[0] === group && lastSeen[1] === camera.map && at[0] !== camera.map) {
    fit(at[0]);
    change({ follows });
    notify(`${groupName(group, frame)} is now on ${recording.maps[at[0]].name}.`);
  }
  if (at && follows) centreOn(at);
  lastSeen = [group, at?.[0] ?? lastSeen[1]];
}
