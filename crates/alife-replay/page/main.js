// Starts the page, and redraws it whenever something has changed.

import { setUpAddress, writeAddress } from "#address";
import { drawCharts } from "#charts";
import { drawControls, setUpControls } from "#controls";
import { part } from "#dom";
import { drawFeed, setUpFeed } from "#feed";
import { setUpFind } from "#find";
import { setUpGestures } from "#gestures";
import { loadPictures } from "#ground";
import { drawInspector } from "#inspector";
import { setUpKeys } from "#keys";
import { end } from "#recording";
import { setUpReport } from "#report";
import { followGroup, setUpLinks } from "#selection";
import { drawStage, setUpStage } from "#stage";
import { change, seek, state } from "#state";
import { drawSummary, setUpSummary } from "#summary";
import { drawTimeline, setUpTimeline } from "#timeline";

/** A hidden tab gets no frames, and should not leap ahead when it is shown again. */
const LONGEST_FRAME_MILLISECONDS = 250;
const SET_UP = [
  setUpControls, setUpTimeline, setUpStage, setUpGestures, setUpKeys, setUpSummary, setUpFind, setUpLinks, setUpFeed, setUpReport,
  setUpAddress,
];
const DRAW = [followGroup, drawCharts, drawStage, drawControls, drawTimeline, drawSummary, drawInspector, drawFeed, writeAddress];
let last = performance.now();

/** @param {number} now */
function onFrame(now) {
  if (state.isPlaying) {
    seek(state.time + (state.speed * Math.min(Math.max(0, now - last), LONGEST_FRAME_MILLISECONDS)) / 1000);
    change({ isPlaying: state.time < end });
  }
  last = now;
  if (state.isStale) {
    state.isStale = false;
    for (const draw of DRAW) draw();
  }
  requestAnimationFrame(onFrame);
}

await loadPictures();
for (const setUp of SET_UP) setUp();
onFrame(last);
part("loading").hidden = true;
