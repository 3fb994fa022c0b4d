// The symbols of the map. Each side has a shape as well as a colour.

import { blank, make } from "#dom";
import { FIGHT, HORDE, INK, SUPPLY, WHITE, colourOf } from "#palette";

/** @typedef {CanvasRenderingContext2D} Pen */

export const TURN = 2 * Math.PI;
/** How far the middle of an arrow lies to its left, as a share of its length. */
export const ARROW_BEND = 0.04;
/** Corners, the turn of the first from north, and a size that evens out the areas. */
const SHAPES = [[20, 0, 1], [4, 0, 1.25], [3, 0, 1.45], [4, 0.125, 1.25], [3, 0.5, 1.45]];

/** @param {Pen} pen @param {number} x @param {number} y @param {number} corners @param {(corner: number) => number} radius */
function outline(pen, x, y, corners, radius, turn = 0) {
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = TURN * (corner / corners + turn);
    pen.lineTo(x + Math.sin(angle) * radius(corner), y - Math.cos(angle) * radius(corner));
  }
  pen.closePath();
}

/** Fills the path inside an edge. @param {Pen} pen @param {string} fill @param {string} edge @param {number} width */
function paint(pen, fill, edge, width) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: width });
  pen.stroke();
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size */
export function burst(pen, x, y, size) {
  outline(pen, x, y, 16, (corner) => (corner % 2 ? size * 0.48 : size));
  paint(pen, FIGHT, INK, 2);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function star(pen, x, y, size = 10) {
  outline(pen, x, y, 10, (corner) => (corner % 2 ? size * 0.45 : size));
  paint(pen, WHITE, INK, 3);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function swarm(pen, x, y) {
  for (const [right, down] of [[0, -3.5], [-3.6, 2.8], [3.6, 2.8]]) {
    circle(pen, x + right, y + down, 3);
    paint(pen, HORDE, INK, 2);
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour @param {string} opacity */
export function disc(pen, x, y, radius, colour, opacity, lineWidth = 1.5) {
  circle(pen, x, y, radius);
  Object.assign(pen, { fillStyle: colour + opacity, strokeStyle: `${colour}dd`, lineWidth });
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} arm @param {string} colour */
export function cross(pen, x, y, arm, colour, lineWidth = 1) {
  pen.beginPath();
  for (const slope of [arm, -arm]) {
    pen.moveTo(x - arm, y - slope);
    pen.lineTo(x + arm, y + slope);
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth });
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {[across: number, down: number]} size @param {string} fill @param {string} edge */
function box(pen, x, y, [across, down], fill, edge) {
  pen.beginPath();
  pen.rect(x - across / 2, y - down / 2, across, down);
  paint(pen, fill, edge, 2.6);
}

/** @typedef {(pen: Pen, x: number, y: number, colour?: string) => void} Painter */

/** @type {Painter} */
export const gate = (pen, x, y) => box(pen, x, y, [7, 11], INK, WHITE);
/** @type {Painter} */
export const cache = (pen, x, y) => box(pen, x, y, [6, 6], SUPPLY, INK);
/** @type {Painter} */
export const parked = (pen, x, y, colour = WHITE) => box(pen, x, y, [7, 3], INK, colour);
/** @type {Painter} */
export const wreck = (pen, x, y, colour = WHITE) => {
  box(pen, x, y, [7, 4], INK, INK);
  cross(pen, x, y, 2.5, colour, 1.2);
};
/** @type {Painter} */
export const corpse = (pen, x, y, colour = WHITE) => {
  pen.fillStyle = `${colour}99`;
  pen.fillRect(x - 1, y - 1, 2, 2);
};
/** @type {Painter} */
export const flag = (pen, x, y, colour = WHITE) => {
  pen.beginPath();
  for (const [right, down] of [[-4, 7], [-4, -7], [6, -3.5], [-2.5, 0], [-2.5, 7]]) pen.lineTo(x + right, y + down);
  pen.closePath();
  paint(pen, colour, INK, 2.4);
};
/** @type {Painter} */
export const contact = (pen, x, y, colour = WHITE) => {
  outline(pen, x, y, 4, () => 6);
  paint(pen, `${INK}cc`, colour, 3);
};

/**
 * A tapering arrow that bends a little, so that two between the same places lie apart.
 * @param {Pen} pen @param {number[]} from @param {number[]} to @param {number} width @param {string} colour @param {string} opacity
 */
export function arrow(pen, [fromX, fromY], [toX, toY], width, colour, opacity) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [head, bend] = [Math.min(length / 2, 3 * width + 3), -ARROW_BEND * 2 * length];
  pen.save();
  pen.translate(fromX, fromY);
  pen.rotate(Math.atan2(toY - fromY, toX - fromX));
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.quadraticCurveTo(length / 2, bend - width / 2, length - head, -width / 2);
  for (const [along, across] of [[length - head, -1.4 * width], [length, 0], [length - head, 1.4 * width], [length - head, width / 2]]) pen.lineTo(along, across);
  pen.quadraticCurveTo(length / 2, bend + width / 2, 0, 0);
  paint(pen, colour + opacity, `${INK}66`, width / 4);
  pen.restore();
}

/** @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {string} colour */
export function letter(pen, text, x, y, colour) {
  Object.assign(pen, { textAlign: "center", strokeStyle: `${INK}dd`, lineWidth: 3.5, fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** By kind of force, and then by side, state and size. @type {Map<string, Map<number, ImageBitmap>>} */
const sprites = new Map();
let ratio = devicePixelRatio;
addEventListener("resize", () => {
  if (ratio !== devicePixelRatio) sprites.clear();
  ratio = devicePixelRatio;
});

/**
 * Stamps a group. Thousands are drawn at once, so each look is painted only once, and copied pixel for pixel.
 * @param {Pen} pen @param {number} x @param {number} y
 * @param {{ side: number, isReal: boolean, force: string }} look @param {number} size Whole or half pixels, under 32.
 */
export function stampGroup(pen, x, y, { side, isReal, force }, size) {
  const key = 128 * side + (isReal ? 64 : 0) + 2 * size;
  let sprite = sprites.get(force)?.get(key);
  if (!sprite) {
    const canvas = make("canvas", "");
    paintGroup(canvas, side, isReal, force, size);
    // A bitmap cannot change, so the browser draws it faster than a canvas.
    const copy = new OffscreenCanvas(canvas.width, canvas.height);
    copy.getContext("2d")?.drawImage(canvas, 0, 0);
    sprite = copy.transferToImageBitmap();
    sprites.set(force, new Map(sprites.get(force)).set(key, sprite));
  }
  const { width } = sprite;
  pen.drawImage(sprite, Math.round(x * ratio - width / 2) / ratio, Math.round(y * ratio - width / 2) / ratio, width / ratio, width / ratio);
}

/** @param {HTMLCanvasElement} sprite @param {number} side @param {boolean} isReal @param {string} force @param {number} size */
function paintGroup(sprite, side, isReal, force, size) {
  const [corners, turn, evening] = SHAPES[side % SHAPES.length];
  const [colour, isMounted] = [colourOf(side), force !== "infantry"];
  const radius = size * (isMounted ? 1.3 : 1) * (isReal ? 1.15 : 1);
  const middle = Math.ceil(radius * evening + (isReal ? 2.2 : 1.3));
  const pen = blank(sprite, 2 * middle, 2 * middle);
  outline(pen, middle, middle, corners, () => radius * evening, turn);
  if (isReal) {
    paint(pen, colour, INK, 4.4);
    paint(pen, colour, WHITE, 2.4);
  } else {
    // The dark edge sets it off from the ground for those who cannot go by its hue.
    paint(pen, `${INK}00`, `${INK}77`, 2.6);
    paint(pen, `${colour}88`, `${colour}dd`, 1);
  }
  pen.fillStyle = INK;
  if (force === "air") {
    pen.fillRect(middle - radius * 0.8, middle - 0.8, radius * 1.6, 1.6);
    pen.fillRect(middle - 0.8, middle - radius * 0.8, 1.6, radius * 1.6);
  } else if (isMounted) {
    circle(pen, middle, middle, radius * 0.38);
    pen.fill();
  }
}

/** @type {Map<string, string>} */
const backgrounds = new Map();

/**
 * A symbol to stand in a line of text. It is painted once, as a canvas in every row would slow scrubbing.
 * @param {string} name @param {(pen: Pen, x: number, y: number) => void} draw
 */
export function inline(name, draw) {
  if (!backgrounds.has(name)) {
    const canvas = make("canvas", "");
    draw(blank(canvas, 18, 18), 9, 9);
    backgrounds.set(name, `url(${canvas.toDataURL()})`);
  }
  const symbol = make("span", "symbol");
  symbol.style.backgroundImage = backgrounds.get(name) ?? "";
  return symbol;
}

/** @param {number} side */
export function badge(side, isReal = true, force = "infantry") {
  return inline(`${side} ${isReal} ${force}`, (pen, x, y) => stampGroup(pen, x, y, { side, isReal, force }, 3.5));
}

export const fightBadge = () => inline("fight", (pen, x, y) => burst(pen, x, y, 6.5));
export const hordeBadge = () => inline("horde", swarm);
