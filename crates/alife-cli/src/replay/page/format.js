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
