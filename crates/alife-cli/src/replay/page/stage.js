// The map's frame: its size, legend and scale.

import { make, part, write } from "#dom";
import { distance } from "#format";
import { drawGround } from "#ground";
import { recording, spotAt } from "#recording";
import { drawScene } from "#scene";
import { camera, centreOn, change, fit, state } from "#state";
import { badge, fightBadge, hordeBadge, inline, star } from "#symbols";

function measure() {
  Object.assign(camera, { width: part("stage").clientWidth, height: part("stage").clientHeight });
  if (camera.isFitted) fit();
  change({});
}

export function setUpStage() {
  camera.map = recording.players[0]?.track[1] ?? 0;
  measure();
  new ResizeObserver(measure).observe(part("stage"));
  /** @type {[HTMLElement, string][]} */
  const legend = [
    [fightBadge(), "fight"],
    [inline("player", (pen, x, y) => star(pen, x, y, 7)), "player, with spawn and release rings"],
  ];
  if (recording.sides.length) {
    legend.unshift([badge(0), "real"], [badge(0, false), "virtual"], [badge(0, true, "armour"), "mounted"]);
  }
  if (recording.hordes.kept.length) legend.push([hordeBadge(), "horde"]);
  part("legend").append(...legend.map((item) => make("span", "", ...item)));
}

function drawScale() {
  const most = 140 / camera.scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((times) => times * power <= most) ?? 1);
  write(part("scale"), distance(metres));
  part("scale").style.width = `${metres * camera.scale}px`;
}

export function drawStage() {
  const followed = state.follows && state.selected && spotAt(state.selected.track, state.frame);
  if (followed) centreOn(followed);
  drawGround();
  drawScene();
  drawScale();
}
