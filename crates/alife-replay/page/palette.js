// Colours, after Okabe and Ito's set for colour-blind readers, lightened for a dark map.

import { recording } from "#recording";

export const INK = "#0b0f14";
export const WHITE = "#ffffff";
export const QUIET = "#94a2b1";
export const FIGHT = "#ffe45c";
export const HORDE = "#e79ad0";
export const SUPPLY = "#f2c879";
export const FONT = "Inter, system-ui, sans-serif";

const NAMED = new Map([
  ["blue", "#4db4ff"], ["red", "#ff6a33"], ["green", "#2fd6a4"], ["purple", "#e79ad0"],
  ["yellow", "#f0e442"], ["white", "#e8e8e8"], ["orange", "#e6a000"],
]);

// A side that is named for a colour gets that colour, and the infected get that of their hordes.
const own = recording.sides.map(({ name }) => (/^(infected|zombies)$/i.test(name) ? HORDE : NAMED.get(name.toLowerCase())));
const spare = [...NAMED.values()].filter((colour) => !own.includes(colour));
const all = [...spare, ...NAMED.values()];
let taken = 0;
const colours = own.map((colour) => colour ?? all[taken++ % all.length]);

/** For the lines of a chart that are not sides. @param {number} line */
export const lineColour = (line) => [...NAMED.values()][line % NAMED.size];

/** @param {number | null} side */
export const colourOf = (side) => (side === null ? "#cfd6dd" : colours[side]);
