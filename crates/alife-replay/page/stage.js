// The map's frame: its size, legend and scale.

import { make, part, write } from "#dom";
import { distance } from "#format";
import { hasFront, strokeFront } from "#front";
import { drawGround } from "#ground";
import { FIGHT, HORDE, WHITE, colourOf } from "#palette";
import { isCache, recording } from "#recording";
import { drawScene } from "#scene";
import { camera, change, fit } from "#state";
import { hasSupply, strokeSupply } from "#story";
import {
  arrow, badge, burst, cache, contact, corpse, cross, disc, flag, gate, inline, parked, star, swarm, wreck,
} from "#symbols";

/** @import { Painter, Pen } from "#symbols" */

function measure() {
  Object.assign(camera, { width: part("stage").clientWidth, height: part("stage").clientHeight });
  if (camera.isFitted) fit();
  change({});
}

/** @param {(pen: Pen) => void} stroke @returns {Painter} */
const line = (stroke) => (pen, x, y) => {
  pen.beginPath();
  pen.moveTo(x - 8, y);
  pen.lineTo(x + 8, y);
  stroke(pen);
};

/** Each symbol that the recording has any use for. */
function legend() {
  const { sides, sites, maps, marks, feed, hordes, players, report } = recording;
  const colour = colourOf(sides.length ? 0 : null);
  /** @type {[name: string, isUsed: unknown, draw: Painter][]} */
  const symbols = [
    ["player and rings", players.length, (pen, x, y) => star(pen, x, y, 7)],
    ["site", sites.some((site) => !isCache(site)), (pen, x, y) => disc(pen, x, y, 6, colour, "38", 2)],
    ["fallen town", sites.some(({ hasFallen }) => hasFallen.some(([, has]) => has)), (pen, x, y) => disc(pen, x, y, 6, HORDE, "38", 2)],
    ["cache", sites.some(isCache), cache],
    ["gate", maps.some(({ gates }) => gates.length), gate],
    ["fight", true, (pen, x, y) => burst(pen, x, y, 6.5)],
    ["death", true, (pen, x, y) => cross(pen, x, y, 3, colour, 1.4)],
    ["horde", hordes.kept.length, swarm],
    ["front", hasFront, line(strokeFront)],
    ["operation", report.operations.length, (pen, x, y) => arrow(pen, [x - 9, y], [x + 8, y], 3.5, colour, "ee")],
    ["supply", hasSupply, line(strokeSupply)],
    ["fire", feed.shots.kept.length, (pen, x, y) => disc(pen, x, y, 6, FIGHT, "30")],
    ["mission", marks.missions.kept.length, (pen, x, y) => flag(pen, x, y, colour)],
    ["contact", sides.some(({ keepsContacts }) => keepsContacts), contact],
    ["parked", marks.parked.kept.length, parked],
    ["wreck", marks.remains.kept.some(({ size }) => size), wreck],
    ["corpse", marks.remains.kept.some(({ size }) => !size), (pen, x, y) => corpse(pen, x, y, WHITE)],
  ];
  const groups = sides.length ? [[badge(0), "real"], [badge(0, false), "virtual"], [badge(0, true, "armour"), "mounted"]] : [];
  return [...groups, ...symbols.filter(([, isUsed]) => isUsed).map(([name, , draw]) => [inline(name, draw), name])];
}

export function setUpStage() {
  part("legend").append(...legend().map((item) => make("span", "", ...item)));
  camera.map = recording.players[0]?.track[1] ?? 0;
  measure();
  new ResizeObserver(measure).observe(part("stage"));
}

function drawScale() {
  const most = Math.min(140, camera.width / 5) / camera.scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((times) => times * power <= most) ?? 1);
  write(part("scale"), distance(metres));
  part("scale").style.width = `${metres * camera.scale}px`;
}

export function drawStage() {
  drawGround();
  drawScene();
  drawScale();
}
