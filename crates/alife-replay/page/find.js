// Finding a site, a player, a map or a group by its name or its id.

import { find, notify, part } from "#dom";
import { counted } from "#format";
import { groupsById, isCache, recording, statusAt } from "#recording";
import { goToGroup, goToSite, goToTrack } from "#selection";
import { fit } from "#state";

/** @typedef {{ name: string, go: () => void }} Findable */

const MOST_SUGGESTIONS = 2000;
const box = find("find", HTMLInputElement);
let [lastTyped, turn] = ["", 0];

/** A name without its case and its accents. @param {string} name */
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ħ", "h").trim();

/** @returns {Findable[]} */
function named() {
  const { sites, players, maps, groups } = recording;
  const keyed = groups.kept.map((group) => ({ name: statusAt(group, Infinity).key, go: () => goToGroup(group) }));
  return [
    ...sites.toSorted((one, other) => Number(isCache(one)) - Number(isCache(other))).map((site) => ({ name: site.name, go: () => goToSite(site) })),
    ...players.map(({ name, track }) => ({ name, go: () => goToTrack(track) })),
    ...maps.map(({ name }, map) => ({ name, go: () => fit(map) })).filter(() => maps.length > 1),
    ...keyed.filter(({ name }) => name),
  ];
}

/** What has the very name, or else whatever has it in its name. @param {string} typed @returns {Findable[]} */
function matches(typed) {
  const group = groupsById.get(Number(typed.replace(/^(group|#)\s*/, "")));
  if (group) return [{ name: typed, go: () => goToGroup(group) }];
  const described = recording.groups.kept.map((it) => {
    const { side, template } = statusAt(it, Infinity);
    return { name: `${recording.sides[side].name} ${template} ${it.id}`, go: () => goToGroup(it) };
  });
  const all = [...named(), ...described].map(({ name, go }) => ({ name: plain(name), go }));
  const exact = all.filter(({ name }) => name === typed);
  return exact.length || /^\d+$/.test(typed) ? exact : all.filter(({ name }) => name.includes(typed));
}

function search() {
  const typed = plain(box.value);
  if (!typed) return;
  const found = matches(typed);
  [lastTyped, turn] = [typed, typed === lastTyped ? (turn + 1) % Math.max(1, found.length) : 0];
  found[turn]?.go();
  if (!found.length) notify(`This replay has nothing called ${box.value}.`);
  else notify(found.length > 1 ? `${turn + 1} of ${counted(found.length, "result")}. Enter goes to the next.` : "");
}

export function setUpFind() {
  const names = [...new Set(named().map(({ name }) => name))].slice(0, MOST_SUGGESTIONS);
  part("names-to-find").append(...names.map((name) => new Option(name)));
  box.addEventListener("keydown", ({ key }) => key === "Enter" && search());
  box.addEventListener("input", (event) => {
    // A suggestion that is picked comes as one change, with no key.
    if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") search();
  });
}
