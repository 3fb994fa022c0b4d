// The slider, the typed time, and the captures and operations that are marked above the slider.

import { blank, find, notify, part, write } from "#dom";
import { clock, readTime, timeOfDay } from "#format";
import { HORDE, colourOf } from "#palette";
import { end, goalOf, operationName, recording, sampleAfter, sideNamed, sitesById, start, valueAt } from "#recording";
import { camera, change, fit, seek, select, state } from "#state";

/** @import { Operation, Site, Spot } from "#recording" */
/** @typedef {{ time: number, at: Spot, colour: string, text: string, site?: Site, operation?: Operation }} Moment */

/** The slider's ends lie half a thumb inside its box. */
const INSET = 8;
/** These are routine, and would hide the rest. */
const UNMARKED = ["scout", "patrol", "roadblock"];
const [scrub, typed, strip] = [find("scrub", HTMLInputElement), find("clock", HTMLInputElement), find("moments", HTMLCanvasElement)];
/** Each is at the first sample that shows it. @type {Moment[]} */
const moments = [
  ...recording.feed.captures.kept.map(({ time, at, side, site, text }) => (
    { time, at, text, colour: text.endsWith("outbreak") && side === null ? HORDE : colourOf(side), site: sitesById.get(site ?? 0) })),
  ...recording.report.operations.filter((it) => !UNMARKED.includes(it.kind) && it.started_s >= start).map((operation) => (
    { time: operation.started_s, at: goalOf(operation), colour: colourOf(sideNamed(operation.side)), text: operationName(operation), operation })),
].sort((one, other) => one.time - other.time).map((moment) => ({ ...moment, time: sampleAfter(moment.time) }));
let [visited, drawnWidth, isTyping] = [-1, 0, false];

/** Goes to a time that someone wrote, and gives what was wrong with it, if anything. @param {string} text */
export function goToTypedTime(text) {
  const time = readTime(text);
  if (time === null) return `“${text}” is not a time. Write it as 0:20:00, 20m or 1200.`;
  seek(time);
  return time < Math.floor(start) || time > Math.ceil(end) ? `This replay runs from ${clock(start)} to ${clock(end)}, so it has no ${clock(time)}.` : "";
}

/** @param {number} position */
function visit(position) {
  const { time, at, text, site, operation } = moments[position];
  visited = position;
  seek(time);
  if (at[0] !== camera.map) fit(at[0]);
  select({ site: site ?? null, operation: operation ?? null });
  change({ isPlaying: false, beacon: { at, when: performance.now() } });
  notify(`${clock(time)} ${text}`);
}

/** The position of the next or the previous mark, or -1. Several may share a time. @param {1 | -1} way */
function neighbour(way) {
  if (moments[visited]?.time === state.time) return moments[visited + way] ? visited + way : -1;
  return way > 0 ? moments.findIndex(({ time }) => time > state.time) : moments.findLastIndex(({ time }) => time < state.time);
}

/** @param {1 | -1} way */
export function goToMark(way) {
  if (neighbour(way) >= 0) visit(neighbour(way));
}

/** @param {number} time */
const across = (time) => INSET + ((time - start) / (end - start || 1)) * (strip.clientWidth - 2 * INSET);

/** The position of the mark under the pointer, or -1. @param {MouseEvent} event */
function markUnder({ offsetX }) {
  const distances = moments.map(({ time }) => Math.abs(across(time) - offsetX));
  const least = distances.reduce((one, other) => Math.min(one, other), 8);
  return distances.indexOf(least);
}

export function setUpTimeline() {
  Object.assign(scrub, { min: start, max: end });
  scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
  part("transport").hidden = part("charts").hidden = start === end;
  part("previous").hidden = part("next").hidden = moments.length === 0;
  part("previous").addEventListener("click", () => goToMark(-1));
  part("next").addEventListener("click", () => goToMark(1));
  strip.addEventListener("click", (event) => markUnder(event) >= 0 && visit(markUnder(event)));
  strip.addEventListener("pointermove", (event) => (strip.title = moments[markUnder(event)]?.text ?? ""));
  typed.addEventListener("focus", () => {
    change({ isPlaying: false });
    typed.select();
  });
  typed.addEventListener("input", () => (isTyping = true));
  typed.addEventListener("blur", () => {
    isTyping = false;
    change({});
  });
  typed.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" && key !== "Tab") return;
    if (isTyping) notify(goToTypedTime(typed.value));
    isTyping = false;
  });
}

/** An operation is a short mark, and a capture a tall one. */
function drawMarks() {
  const pen = blank(strip);
  for (const { time, colour, operation } of moments.toSorted((one, other) => Number(!one.operation) - Number(!other.operation))) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: operation ? 0.7 : 1 });
    pen.fillRect(Math.round(across(time)) - 1, operation ? 8 : 1, 2, operation ? 5 : 12);
  }
}

export function drawTimeline() {
  if (drawnWidth !== strip.clientWidth) drawMarks();
  drawnWidth = strip.clientWidth;
  if (!isTyping && typed.value !== clock(state.time)) typed.value = clock(state.time);
  write(part("length"), `of ${clock(end)} · time of day ${timeOfDay(valueAt(recording.series.minuteOfDay, state.frame, 0))}`);
  scrub.valueAsNumber = state.time;
  scrub.ariaValueText = clock(state.time);
  // They stay enabled, or the last press would lose the focus.
  part("previous").ariaDisabled = String(neighbour(-1) < 0);
  part("next").ariaDisabled = String(neighbour(1) < 0);
}
