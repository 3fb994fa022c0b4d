// What does not move: the terrain, roads, the route grid, an interior's links, and gates.

import { blank, find } from "#dom";
import { QUIET } from "#palette";
import { recording } from "#recording";
import { camera, screenX, screenY, state } from "#state";
import { gate } from "#symbols";

/** @import { GameMap, Grid } from "#recording" */
/** @import { Pen } from "#symbols" */

/** By class: the pixels to a metre from which a road is drawn sharp, and its width. */
const ROADS = [[Infinity, 0], [0.3, 0.7], [0.16, 1], [0.015, 1.8], [0.004, 2.6]];
const canvas = find("ground", HTMLCanvasElement);
/** @type {Map<GameMap | Grid, HTMLCanvasElement>} */
const pictures = new Map();
/** The colour around each map. @type {Map<GameMap, string>} */
const surrounds = new Map();
let drawn = "";

/** The terrain at dusk, so that what is drawn on it stands out. @param {GameMap} map */
async function loadPicture(map) {
  if (!map.picture) return;
  const image = Object.assign(new Image(), { src: map.picture });
  await image.decode();
  const picture = document.createElement("canvas");
  const pen = blank(picture, image.width, image.height, 1);
  pen.drawImage(image, 0, 0);
  // Laid over itself, it darkens without losing the contrast of its slopes and roads.
  Object.assign(pen, { globalCompositeOperation: "multiply", globalAlpha: 0.7 });
  pen.drawImage(image, 0, 0);
  pen.globalAlpha = 1;
  for (const [globalCompositeOperation, fillStyle] of [["saturation", "#80808048"], ["multiply", "#96a2aa"]]) {
    Object.assign(pen, { globalCompositeOperation, fillStyle });
    pen.fillRect(0, 0, image.width, image.height);
  }
  surrounds.set(map, carrySeaOn(pen));
  pictures.set(map, picture);
}

/** @param {Uint8ClampedArray} pixels @param {number} at */
const isSea = (pixels, at) => pixels[at + 2] > 1.5 * pixels[at];

/** Fades the sea at a picture's edges into one colour, and gives it; or none, if they are mostly land. @param {Pen} pen */
function carrySeaOn(pen) {
  const { width, height } = pen.canvas;
  const image = pen.getImageData(0, 0, width, height);
  const pixels = image.data;
  const edge = [...Array(width).keys()].flatMap((x) => [x, (height - 1) * width + x])
    .concat([...Array(height).keys()].flatMap((y) => [y * width, (y + 1) * width - 1]));
  const wet = edge.map((pixel) => 4 * pixel).filter((at) => isSea(pixels, at));
  if (wet.length < edge.length / 2) return "";
  const middle = wet.sort((one, other) => pixels[one + 1] - pixels[other + 1])[wet.length >> 1];
  const [sea, band] = [pixels.slice(middle, middle + 3), Math.ceil(0.07 * Math.min(width, height))];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [inland, at] = [Math.min(x, y, width - 1 - x, height - 1 - y), 4 * (y * width + x)];
      if (inland >= band) x = width - 1 - band;
      else if (isSea(pixels, at)) for (let k = 0; k < 3; k++) pixels[at + k] += (sea[k] - pixels[at + k]) * (1 - inland / band) ** 2;
    }
  }
  pen.putImageData(image, 0, 0);
  return `rgb(${sea.join(" ")})`;
}

export const loadPictures = () => Promise.all(recording.maps.map(loadPicture));

/** Bright where it is fast, and dark where it is closed. @param {Grid} grid */
function gridPicture(grid) {
  const rows = grid.speeds.length / grid.columns;
  const pixels = new ImageData(grid.columns, rows);
  for (let cell = 0; cell < grid.speeds.length; cell++) {
    const speed = Number(grid.speeds[cell]) / 9;
    const row = rows - 1 - Math.floor(cell / grid.columns);
    const colour = speed ? [60 + 140 * speed, 40 + 165 * speed, 110 + 40 * speed, 190] : [8, 8, 14, 215];
    pixels.data.set(colour, 4 * (row * grid.columns + (cell % grid.columns)));
  }
  const picture = document.createElement("canvas");
  blank(picture, grid.columns, rows, 1).putImageData(pixels, 0, 0);
  pictures.set(grid, picture);
  return picture;
}

/** @param {Pen} pen @param {HTMLCanvasElement} picture @param {number} width @param {number} height */
function spread(pen, picture, width, height) {
  pen.drawImage(picture, screenX(0), screenY(height), width * camera.scale, height * camera.scale);
}

/** @param {Pen} pen @param {GameMap} map */
function drawRoads(pen, map) {
  /** @param {number[]} points */
  const isInView = (points) => points.some((x, at) => at % 2 === 0
    && Math.abs(x - camera.x) * camera.scale < camera.width
    && Math.abs(points[at + 1] - camera.y) * camera.scale < camera.height);
  ROADS.forEach(([from, width], wanted) => {
    if (camera.scale < from) return;
    pen.beginPath();
    for (const [roadClass, points] of map.roads) {
      if (roadClass !== wanted || !isInView(points)) continue;
      pen.moveTo(screenX(points[0]), screenY(points[1]));
      for (let at = 2; at < points.length; at += 2) pen.lineTo(screenX(points[at]), screenY(points[at + 1]));
    }
    Object.assign(pen, { strokeStyle: wanted > 2 ? "#a9a487" : "#8f9690", lineWidth: width * Math.min(1, 0.25 + 6 * camera.scale) });
    pen.stroke();
  });
}

/** @param {Pen} pen @param {GameMap} map */
function drawPassages(pen, map) {
  pen.beginPath();
  for (const [from, to] of map.links) {
    pen.moveTo(screenX(from[0]), screenY(from[1]));
    pen.lineTo(screenX(to[0]), screenY(to[1]));
  }
  Object.assign(pen, { strokeStyle: `${QUIET}66`, lineWidth: 8 });
  pen.stroke();
  for (const [[, x, y]] of map.gates) gate(pen, screenX(x), screenY(y));
}

export function drawGround() {
  const wanted = JSON.stringify([camera, state.grid, devicePixelRatio]);
  if (wanted === drawn) return;
  drawn = wanted;
  const [pen, map] = [blank(canvas), recording.maps[camera.map]];
  const [picture, [width, height]] = [pictures.get(map), map.size];
  canvas.style.background = surrounds.get(map) ?? "";
  Object.assign(pen, { imageSmoothingEnabled: true, imageSmoothingQuality: "medium", fillStyle: "#222b30" });
  if (picture) spread(pen, picture, width, height);
  else pen.fillRect(screenX(0), screenY(height), width * camera.scale, height * camera.scale);
  drawRoads(pen, map);
  const grid = map.grids.find(({ mode }) => mode === state.grid);
  if (grid) {
    const cells = pictures.get(grid) ?? gridPicture(grid);
    pen.imageSmoothingEnabled = grid.cell * camera.scale < 2;
    spread(pen, cells, cells.width * grid.cell, cells.height * grid.cell);
  }
  drawPassages(pen, map);
}
