// The front line, and the ground that each side holds. Both follow from the groups and sites that are shown.

import { INK, WHITE, colourOf } from "#palette";
import { isCache, recording } from "#recording";
import { camera, screenX, screenY, state } from "#state";

/** @import { Pen } from "#symbols" */
/** @typedef {{ side: number, x: number, y: number, power: number }} Holder */
/** @typedef {{ cell: [number, number], columns: number, rows: number, owners: Int16Array, leads: Float32Array }} Control */

const MOST_CELLS = 110;
/** The ground is tinted at most so strongly, of 255. */
const TINT = 34;
const EDGE = 0.15;
const { sides, controlRange } = recording;
/** Only sides that hold a site at some time have a front, which leaves out wildlife and hordes. */
const armies = new Set(recording.sites.filter((site) => !isCache(site)).flatMap(({ owners }) => owners.map(([, side]) => side ?? -1)));
export const hasFront = [...armies].some((side) => sides[side]?.enemies.some((enemy) => armies.has(enemy)));
const tint = document.createElement("canvas");
/** @type {{ key: string, size: number[], lines: number[][] }} */
let worked = { key: "", size: [], lines: [] };

/** Who is the strongest at each node of a grid, and by how much. @param {Holder[]} holders @returns {Control} */
function control(holders) {
  const { size } = recording.maps[camera.map];
  // Past a size the cells grow, and the range with them, so that the line is still smooth.
  const spacing = Math.max(controlRange / 12, Math.max(...size) / MOST_CELLS);
  const range = Math.max(controlRange, 3 * spacing);
  const [columns, rows] = size.map((side) => Math.max(8, Math.ceil(side / spacing)) + 1);
  const [across, up] = [size[0] / (columns - 1), size[1] / (rows - 1)];
  /** @type {Map<number, Float32Array>} */
  const fields = new Map();
  for (const { side, x, y, power } of holders.filter((it) => armies.has(it.side) && it.side >= 0)) {
    const field = fields.get(side) ?? new Float32Array(columns * rows);
    fields.set(side, field);
    const [west, east] = [Math.max(0, Math.ceil((x - range) / across)), Math.min(columns - 1, (x + range) / across)];
    for (let row = Math.max(0, Math.ceil((y - range) / up)); row < rows && row * up < y + range; row++) {
      for (let column = west; column <= east; column++) {
        const near = 1 - Math.sqrt((column * across - x) ** 2 + (row * up - y) ** 2) / range;
        if (near > 0) field[row * columns + column] += power * near * near * near;
      }
    }
  }
  const [owners, leads] = [new Int16Array(columns * rows).fill(-1), new Float32Array(columns * rows)];
  const best = new Float32Array(columns * rows);
  for (const [side, field] of fields) {
    field.forEach((influence, node) => {
      if (influence > best[node]) [leads[node], best[node], owners[node]] = [influence - best[node], influence, side];
      else leads[node] = Math.min(leads[node], best[node] - influence);
    });
  }
  return { cell: [across, up], columns, rows, owners, leads };
}

/** The pieces of line between enemies' ground, by marching squares. @param {Control} control */
function contour({ cell, columns, rows, owners, leads }) {
  const lines = [];
  for (let node = 0; node < columns * (rows - 1); node++) {
    if (node % columns === columns - 1) continue;
    const corners = [node, node + 1, node + columns + 1, node + columns];
    if (corners.every((corner) => owners[corner] === owners[node])) continue;
    const crossings = corners.flatMap((one, at) => {
      const other = corners[(at + 1) % 4];
      if (!sides[owners[one]]?.enemies.includes(owners[other])) return [];
      const share = leads[one] / (leads[one] + leads[other] || 1);
      const between = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
      return [[between(one % columns, other % columns) * cell[0], between(Math.floor(one / columns), Math.floor(other / columns)) * cell[1]]];
    });
    const middle = [0, 1].map((axis) => crossings.reduce((sum, point) => sum + point[axis], 0) / crossings.length);
    if (crossings.length === 2) lines.push(crossings.flat());
    if (crossings.length > 2) lines.push(...crossings.map((point) => [...point, ...middle]));
  }
  return lines;
}

/** @param {Control} control */
function paintTint({ columns, rows, owners, leads }) {
  const pixels = new ImageData(columns, rows);
  const colours = sides.map((_, side) => [1, 3, 5].map((at) => parseInt(colourOf(side).slice(at, at + 2), 16)));
  owners.forEach((side, node) => {
    if (side < 0) return;
    const [column, row] = [node % columns, Math.floor(node / columns)];
    const at = 4 * ((rows - 1 - row) * columns + column);
    // It fades towards the map's edge, or the sea round an island would show a square.
    const inside = Math.min(column / columns, row / rows, 1 - (column + 1) / columns, 1 - (row + 1) / rows) / EDGE;
    pixels.data.set(colours[side], at);
    pixels.data[at + 3] = TINT * Math.min(1, inside, 4 * Math.sqrt(leads[node]));
  });
  Object.assign(tint, { width: columns, height: rows }).getContext("2d")?.putImageData(pixels, 0, 0);
}

/** @param {Pen} pen @param {() => Holder[]} holders */
export function drawFront(pen, holders) {
  const key = `${Math.floor(state.frame)} ${camera.map} ${state.view}`;
  if (key !== worked.key) {
    const ground = control(holders());
    paintTint(ground);
    worked = { key, size: recording.maps[camera.map].size, lines: contour(ground) };
  }
  const [width, height] = worked.size;
  // The nodes are the middles of the picture's pixels.
  pen.drawImage(tint, 0.5, 0.5, tint.width - 1, tint.height - 1, screenX(0), screenY(height), width * camera.scale, height * camera.scale);
  pen.beginPath();
  for (const [fromX, fromY, toX, toY] of worked.lines) {
    pen.moveTo(screenX(fromX), screenY(fromY));
    pen.lineTo(screenX(toX), screenY(toY));
  }
  strokeFront(pen);
}

/** @param {Pen} pen */
export function strokeFront(pen) {
  for (const [strokeStyle, lineWidth] of [[`${INK}88`, 4], [`${WHITE}cc`, 1.6]]) {
    Object.assign(pen, { strokeStyle, lineWidth });
    pen.stroke();
  }
}
