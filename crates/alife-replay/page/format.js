// Numbers in words.

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export const count = (number) => NUMBERS.format(number);

/** @param {number} number */
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;

/** @param {number} minutes */
export const timeOfDay = (minutes) => `${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;

/** @param {number} metres */
export const distance = (metres) => (metres < 1000 ? `${Math.round(metres)} m` : `${Number((metres / 1000).toFixed(1))} km`);

const SECONDS = new Map([["d", 86400], ["h", 3600], ["m", 60], ["min", 60], ["s", 1], ["ms", 0.001]]);
const PART = /(\d+(?:\.\d+)?)\s*(ms|min|[dhms])\s*/g;

/** Reads `1200`, `20m`, `1h5m`, `20:00` or `0:20:00` as seconds, or gives null. @param {string} typed */
export function readTime(typed) {
  const text = typed.trim().toLowerCase();
  if (/^\d+(:[0-5]?\d){0,2}(\.\d+)?$/.test(text)) return text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  if (!text || text.replace(PART, "")) return null;
  return [...text.matchAll(PART)].reduce((sum, [, number, unit]) => sum + Number(number) * (SECONDS.get(unit) ?? 0), 0);
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
