// What does not move: the terrain, roads, the route grid, an interior's links, and gates.

import { blank, find } from "#dom";
import { INK, QUIET, WHITE } from "#palette";
import { recording } from "#recording";
import { camera, screenX, screenY, state } from "#state";

/** @import { GameMap, Grid } from "#recording" */
/** @import { Pen } from "#symbols" */

/** By class: the pixels to a metre from which a road is drawn sharp, and its width. */
const ROADS = [[Infinity, 0], [0.3, 0.7], [0.16, 1], [0.08, 1.8], [0.08, 2.6]];
const canvas = find("ground", HTMLCanvasElement);
/** @type {Map<GameMap | Grid, HTMLCanvasElement>} */
const pictures = new Map();
let drawn = "";

/** The terrain at dusk, so that what is drawn on it stands out. @param {GameMap} map */
async function loadPicture(map) {
  if (!map.picture) return;
  const image = Object.assign(new Image(), { src: map.picture });
  await image.decode();
  const picture = document.createElement("canvas");
  const pen = blank(picture, image.width, image.height, 1);
  pen.drawImage(image, 0, 0);
  for (const [globalCompositeOperation, fillStyle] of [["saturation", "#80808020"], ["multiply", "#6f7b80"]]) {
    Object.assign(pen, { globalCompositeOperation, fillStyle });
    pen.fillRect(0, 0, image.width, image.height);
  }
  pictures.set(map, picture);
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
    Object.assign(pen, { strokeStyle: wanted > 2 ? "#9a977f" : "#757b77", lineWidth: width });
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
  Object.assign(pen, { strokeStyle: WHITE, fillStyle: INK, lineWidth: 1.5 });
  for (const [[, x, y]] of map.gates) {
    pen.fillRect(screenX(x) - 4, screenY(y) - 6, 8, 12);
    pen.strokeRect(screenX(x) - 4, screenY(y) - 6, 8, 12);
  }
}

/** The colour of a picture's corner, which carries the sea on past the map. @param {HTMLCanvasElement} picture */
function cornerColour(picture) {
  const pen = blank(document.createElement("canvas"), 1, 1, 1);
  pen.drawImage(picture, 0, picture.height - 1, 1, 1, 0, 0, 1, 1);
  const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
  return blue > 1.5 * red ? `rgb(${red} ${green} ${blue})` : "";
}

let mapDrawn = -1;

export function drawGround() {
  const wanted = JSON.stringify([camera, state.grid, devicePixelRatio]);
  if (wanted === drawn) return;
  drawn = wanted;
  const [pen, map] = [blank(canvas), recording.maps[camera.map]];
  const [picture, [width, height]] = [pictures.get(map), map.size];
  if (mapDrawn !== camera.map) canvas.style.background = picture ? cornerColour(picture) : "";
  mapDrawn = camera.map;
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
