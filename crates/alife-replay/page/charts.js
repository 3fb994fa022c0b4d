// Three charts, each with a menu of what it shows. Dragging on one scrubs.

import { blank, make, part, update } from "#dom";
import { count } from "#format";
import { FIGHT, FONT, QUIET, WHITE, colourOf, lineColour } from "#palette";
import { end, isCache, recording, sideNamed, start, times, valueAt } from "#recording";
import { change, seek, state } from "#state";

/** @import { Changes } from "#recording" */
/** @typedef {{ name: string, changes: Changes<number | null>, colour: string, isLimit?: boolean }} Line */
/** @typedef {{ title: string, lines: Line[] }} Chart */

const AXIS = 46;
const MARGIN = 6;
const MOST_LINES = 7;
const { sides, goods, populations, slotUnit, slotsUsed, slotLimit, otherPools, queue } = recording.series;

/** @param {Line} line */
const greatest = ({ changes }) => changes.reduce((most, [, value]) => Math.max(most, value ?? 0), 0);

/** @param {(side: number) => Changes<number>} changesOf @returns {Line[]} */
const bySide = (changesOf) => recording.sides.map(({ name }, side) => ({ name, changes: changesOf(side), colour: colourOf(side) }));

/** @param {Record<string, Changes<number>>} named @returns {Line[]} */
function byName(named) {
  const lines = Object.entries(named).map(([name, changes]) => ({ name, changes, colour: WHITE }));
  const largest = lines.sort((one, other) => greatest(other) - greatest(one)).slice(0, MOST_LINES);
  const hasSides = largest.every(({ name }) => sideNamed(name) !== null);
  return largest.map((line, at) => ({ ...line, colour: hasSides ? colourOf(sideNamed(line.name)) : lineColour(at) }));
}

/** @param {number} side @returns {Changes<number>} */
function sitesHeld(side) {
  const steps = recording.sites.filter((site) => !isCache(site)).flatMap(({ owners, last }) => owners.flatMap(([frame, owner], at) => (
    owner === side ? [[frame, 1], [owners[at + 1]?.[0] ?? last + 1, -1]] : [])));
  /** @type {Map<number, number>} */
  const held = new Map([[0, 0]]);
  let sum = 0;
  for (const [frame, step] of steps.sort(([one], [other]) => one - other)) held.set(frame, (sum += step));
  return [...held].filter(([frame]) => frame < times.length);
}

/** @type {Chart[]} */
const CHARTS = [
  { title: "Members", lines: bySide((side) => sides[side].members) },
  { title: "Sites", lines: bySide(sitesHeld) },
  { title: "Populations", lines: byName(populations) },
  { title: "Losses", lines: bySide((side) => sides[side].dead) },
  { title: "Goods", lines: byName(goods) },
  { title: `Real ${slotUnit}`, lines: [
    { name: "real", changes: slotsUsed, colour: WHITE },
    { name: "limit", changes: slotLimit, colour: QUIET, isLimit: true },
    { name: "groups in other pools", changes: otherPools, colour: FIGHT },
  ] },
  { title: "Spawn queue", lines: [{ name: "waiting", changes: queue, colour: FIGHT }] },
].map(({ title, lines }) => ({ title, lines: lines.filter((line) => greatest(line) > 0) })).filter(({ lines }) => lines.length);

/** @param {number} time @param {number} width */
const across = (time, width) => AXIS + ((time - start) / (end - start || 1)) * (width - AXIS - 1);

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {Line[]} lines */
function plot(canvas, width, height, lines) {
  const pen = blank(canvas, width, height);
  const top = Math.max(1, ...lines.map(greatest));
  /** @param {number} value */
  const y = (value) => height - MARGIN - (value / top) * (height - 2 * MARGIN);
  Object.assign(pen, { font: `10px ${FONT}`, textAlign: "right", textBaseline: "middle", lineWidth: 1.4 });
  for (const value of [0, top]) {
    pen.fillStyle = QUIET;
    pen.fillText(count(value), AXIS - 5, y(value), AXIS - 5);
    pen.fillStyle = `${QUIET}30`;
    pen.fillRect(AXIS, y(value), width, 1);
  }
  for (const { changes, colour, isLimit } of lines) {
    pen.beginPath();
    changes.forEach(([frame, value], at) => {
      if (value === null) return;
      for (const time of [times[frame], times[changes[at + 1]?.[0]] ?? end]) pen.lineTo(across(time, width), y(value));
    });
    pen.setLineDash(isLimit ? [4, 5] : []);
    pen.strokeStyle = colour;
    pen.stroke();
  }
}

/** Each line's present value, which is its key too. @param {Line[]} lines */
function readings(lines) {
  return lines.flatMap(({ name, changes, colour }) => {
    const reading = make("b", "", count(valueAt(changes, state.frame, 0) ?? 0));
    reading.style.color = colour;
    return [reading, new Text(` ${name} `)];
  });
}

/** Adds a chart, and gives what draws it. @param {number} first */
function addChart(first) {
  const [canvas, plotted, reading, menu] = [make("canvas", ""), make("canvas", ""), make("span", ""), make("select", "")];
  menu.append(...CHARTS.map(({ title }) => new Option(title)));
  Object.assign(menu, { selectedIndex: first, ariaLabel: "Chart" });
  menu.addEventListener("change", () => change({}));
  part("charts").append(make("figure", "", make("figcaption", "", menu, reading), canvas));
  /** @param {PointerEvent} event */
  const scrub = ({ offsetX, buttons }) => {
    if (buttons) seek(start + ((offsetX - AXIS) / (canvas.clientWidth - AXIS)) * (end - start));
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    scrub(event);
  });
  canvas.addEventListener("pointermove", scrub);
  let drawn = "";
  return () => {
    const [{ clientWidth: width, clientHeight: height }, { title, lines }] = [canvas, CHARTS[menu.selectedIndex]];
    if (!width) return;
    if (drawn !== `${title} ${width} ${height}`) plot(plotted, width, height, lines);
    drawn = `${title} ${width} ${height}`;
    const [pen, now] = [blank(canvas), across(state.time, width)];
    pen.drawImage(plotted, 0, 0, width, height);
    pen.fillStyle = "#12171d88";
    pen.fillRect(now, 0, width, height);
    pen.fillStyle = WHITE;
    pen.fillRect(now, 0, 1, height);
    update(reading, readings(lines));
    reading.title = reading.textContent;
    Object.assign(canvas, { role: "img", ariaLabel: `${title}: ${reading.title}` });
  };
}

const charts = CHARTS.slice(0, 3).map((_, at) => addChart(at));

export function drawCharts() {
  for (const draw of charts) draw();
}
