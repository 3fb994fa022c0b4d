// The mouse and fingers on the map.

import { part, write } from "#dom";
import { targetsNear } from "#scene";
import { camera, pan, select, zoom } from "#state";

/** The pixels that a click may wander before it is a drag. */
const SLACK = 4;
const [map, tip] = [part("marks"), part("tip")];
/** Where each pointer that is down was last. @type {Map<number, [number, number]>} */
const held = new Map();
let travelled = 0;

/** @param {PointerEvent} event */
function hover({ offsetX, offsetY }) {
  const [near] = targetsNear(offsetX, offsetY);
  tip.hidden = !near;
  map.style.cursor = near?.choose ? "pointer" : "";
  if (!near) return;
  write(tip, near.name());
  tip.style.left = `${Math.max(0, Math.min(offsetX + 14, camera.width - 280))}px`;
  tip.style.top = `${offsetY < 60 ? offsetY + 18 : offsetY - 30}px`;
}

/** Chooses what is nearest. Another click on the same spot chooses what lies under that. @param {MouseEvent} event */
function click({ offsetX, offsetY }) {
  const near = targetsNear(offsetX, offsetY).filter((target) => target.choose);
  const chosen = near[0]?.isGate ? 0 : (near.findIndex((target) => target.isSelected) + 1) % near.length;
  if (near.length) near[chosen].choose?.();
  else select({});
}

/** @param {PointerEvent} event @param {[number, number]} from */
function drag({ pointerId, offsetX: x, offsetY: y }, [fromX, fromY]) {
  held.set(pointerId, [x, y]);
  travelled += Math.hypot(x - fromX, y - fromY);
  const other = [...held].find(([id]) => id !== pointerId)?.[1];
  if (other) {
    const [now, before] = [Math.hypot(x - other[0], y - other[1]), Math.hypot(fromX - other[0], fromY - other[1])];
    zoom((now + 1) / (before + 1), ...other);
  } else if (travelled > SLACK) {
    pan(x - fromX, y - fromY);
  }
}

export function setUpGestures() {
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    held.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = 0;
    tip.hidden = true;
  });
  map.addEventListener("pointermove", (event) => {
    const from = held.get(event.pointerId);
    if (from) drag(event, from);
    else hover(event);
  });
  map.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
  map.addEventListener("pointerleave", () => (tip.hidden = true));
  map.addEventListener("click", (event) => travelled <= SLACK && click(event));
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
  }, { passive: false });
}
