// Starts the page, and redraws it whenever something has changed.

import { drawCharts } from "#charts";
import { drawControls, setUpControls } from "#controls";
import { part } from "#dom";
import { drawFeed, setUpFeed } from "#feed";
import { setUpGestures } from "#gestures";
import { loadPictures } from "#ground";
import { drawInspector, goToGroup, setUpInspector } from "#inspector";
import { setUpKeys } from "#keys";
import { end, groupsById } from "#recording";
import { drawStage, setUpStage } from "#stage";
import { change, seek, state } from "#state";
import { drawSummary, setUpSummary } from "#summary";

/** A hidden tab gets no frames, and should not leap ahead when it is shown again. */
const LONGEST_FRAME_MILLISECONDS = 250;
let last = performance.now();

/** @param {number} now */
function onFrame(now) {
  if (state.isPlaying) {
    seek(state.time + (state.speed * Math.min(now - last, LONGEST_FRAME_MILLISECONDS)) / 1000);
    change({ isPlaying: state.time < end });
  }
  last = now;
  if (state.isStale) {
    state.isStale = false;
    for (const draw of [drawCharts, drawStage, drawControls, drawSummary, drawInspector, drawFeed]) draw();
  }
  requestAnimationFrame(onFrame);
}

/** Obeys an address that ends like `#t=1200&group=57`. */
function followAddress() {
  const wishes = new URLSearchParams(location.hash.slice(1));
  const group = groupsById.get(Number(wishes.get("group")));
  seek(Number(wishes.get("t")) || 0);
  if (group) goToGroup(group);
}

await loadPictures();
for (const setUp of [setUpStage, setUpControls, setUpGestures, setUpKeys, setUpSummary, setUpInspector, setUpFeed]) setUp();
followAddress();
addEventListener("hashchange", followAddress);
onFrame(last);
part("loading").hidden = true;
