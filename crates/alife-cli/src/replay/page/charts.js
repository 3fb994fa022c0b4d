// Strength by side, real groups against the limit, and the spawn queue. Dragging on one scrubs.

import { blank, make, part, write } from "#dom";
import { count } from "#format";
import { FIGHT, FONT, QUIET, WHITE, colourOf } from "#palette";
import { end, recording, start } from "#recording";
import { seek, state } from "#state";

/** @typedef {{ values: (number | null)[], colour: string, isLimit?: boolean }} Line */

const AXIS = 42;
const MARGIN = 6;
const { times, members, slotUnit, slotsUsed, slotLimit, otherPools, queue } = recording.series;

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {Line[]} lines */
function plot(canvas, width, height, lines) {
  const pen = blank(canvas, width, height);
  const top = Math.max(1, ...lines.map(({ values }) => Math.max(...values.map((value) => value ?? 0))));
  /** @param {number} value */
  const y = (value) => height - MARGIN - (value / top) * (height - 2 * MARGIN);
  Object.assign(pen, { font: `10px ${FONT}`, textAlign: "right", textBaseline: "middle" });
  for (const value of [0, top]) {
    pen.fillStyle = QUIET;
    pen.fillText(count(value), AXIS - 5, y(value), AXIS - 5);
    pen.fillStyle = `${QUIET}30`;
    pen.fillRect(AXIS, y(value), width, 1);
  }
  for (const { values, colour, isLimit } of lines) {
    pen.beginPath();
    values.forEach((value, frame) => value !== null && pen.lineTo(across(times[frame], width), y(value)));
    pen.setLineDash(isLimit ? [4, 5] : []);
    Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}${lines.length > 1 ? "0e" : "22"}`, lineWidth: 1.4 });
    pen.stroke();
    if (isLimit) continue;
    pen.lineTo(width, y(0));
    pen.lineTo(AXIS, y(0));
    pen.fill();
  }
}

/** @param {number} time @param {number} width */
const across = (time, width) => AXIS + ((time - start) / (end - start || 1)) * (width - AXIS - 1);

/** Adds a chart, and gives what draws it. @param {string} title @param {Line[]} lines @param {(frame: number) => string} read */
function chart(title, lines, read) {
  const [canvas, plotted, reading] = [make("canvas", ""), make("canvas", ""), make("span", "")];
  Object.assign(canvas, { role: "img", ariaLabel: title });
  part("charts").append(make("figure", "", make("figcaption", "", make("h2", "", title), reading), canvas));
  /** @param {PointerEvent} event */
  const scrub = ({ offsetX, buttons }) => {
    if (buttons) seek(start + ((offsetX - AXIS) / (canvas.clientWidth - AXIS)) * (end - start));
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    scrub(event);
  });
  canvas.addEventListener("pointermove", scrub);
  let size = "";
  return () => {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width) return;
    if (size !== `${width} ${height}`) plot(plotted, width, height, lines);
    size = `${width} ${height}`;
    const [pen, now] = [blank(canvas), across(state.time, width)];
    pen.drawImage(plotted, 0, 0, width, height);
    pen.fillStyle = "#12171d88";
    pen.fillRect(now, 0, width, height);
    pen.fillStyle = WHITE;
    pen.fillRect(now, 0, 1, height);
    write(reading, read(Math.floor(state.frame)));
  };
}

/** @param {number} frame */
function readSlots(frame) {
  const [limit, others] = [slotLimit[frame], otherPools[frame]];
  const main = `${count(slotsUsed[frame])}${limit === null ? "" : ` of ${count(limit)}`}`;
  return others ? `${main}, +${count(others)} in other pools` : main;
}

const charts = [
  chart("Strength by side", members.map((values, side) => ({ values, colour: colourOf(side) })),
    (frame) => `${count(members.reduce((sum, side) => sum + side[frame], 0))} alive`),
  chart(`Real ${slotUnit}`, [
    { values: slotLimit, colour: QUIET, isLimit: true },
    { values: slotsUsed, colour: WHITE },
    ...(slotUnit === "groups" && otherPools.some(Boolean) ? [{ values: otherPools, colour: QUIET }] : []),
  ], readSlots),
  chart("Spawn queue", [{ values: queue, colour: FIGHT }], (frame) => `${count(queue[frame])} waiting`),
];

export function drawCharts() {
  for (const draw of charts) draw();
}
