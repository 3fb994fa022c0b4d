// The mouse and fingers on the map.

import { part, write } from "#dom";
import { recording } from "#recording";
import { groupNear } from "#scene";
import { camera, change, pan, zoom } from "#state";

/** The pixels that a click may wander before it is a drag. */
const SLACK = 4;
const [map, tip] = [part("marks"), part("tip")];
/** Where each pointer that is down was last. @type {Map<number, [number, number]>} */
const held = new Map();
let travelled = 0;

/** @param {PointerEvent} event */
function hover({ offsetX, offsetY }) {
  const near = groupNear(offsetX, offsetY);
  tip.hidden = !near;
  map.style.cursor = near ? "pointer" : "";
  if (!near) return;
  write(tip, `${recording.sides[near.status.side]} ${near.status.template} ${near.group.id}`);
  tip.style.left = `${Math.min(offsetX + 14, camera.width - 200)}px`;
  tip.style.top = `${offsetY - 30}px`;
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
  map.addEventListener("click", ({ offsetX, offsetY }) => {
    if (travelled <= SLACK) change({ selected: groupNear(offsetX, offsetY)?.group ?? null, follows: false });
  });
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
  }, { passive: false });
}
