/** A shape crosses an edge of the canvas that the code tests for, and never returns. */
import { scene, type Track } from '../trace/shapes.ts';
import type { Site } from '../trace/sites.ts';
import { formatBriefly } from '../trace/value_text.ts';
import {
  computeMargin,
  findFirstWrite,
  isNumeric,
  isSignFlip,
  listComparisons,
  type SeriesDetector,
} from './condition_series.ts';
import { isClose, listDifferences, reportFinding } from './finding.ts';
import { findMotion, getVelocity, type Motion } from './motion.ts';

interface Crossing {
  code: string;
  frame: number;
  site: Site;
  values: string[];
}

const RESPONSE_FRAME_COUNT = 5;
const MIN_ABSENT_FRAME_COUNT = 30;
const MAX_FRAMES_TO_EXIT = 200;
/** In px, beyond the shape's own size. */
const EDGE_TOLERANCE = 30;

const crossings = new Map<Track, Crossing>();

/** Whether the threshold that the shape has passed by `margin` is the edge of the canvas that it is heading for. */
function isAtEdge({ track, axis }: Motion, margin: number): boolean {
  const { left, top, right, bottom } = track.shape.bounds;
  const [size, extent] = axis === 'x' ? [right - left, scene.width] : [bottom - top, scene.height];
  const direction = Math.sign(getVelocity(track)[axis]);
  const threshold = track.centers.at(-1)![axis] - direction * Math.abs(margin);
  return Math.abs(threshold - (direction > 0 ? extent : 0)) <= size + EDGE_TOLERANCE;
}

export const escapeDetector: SeriesDetector = {
  checkSeries(series) {
    const sample = series.samples.at(-1)!;
    const isResponding = scene.frame - series.responseFrame === RESPONSE_FRAME_COUNT;
    for (const { site } of sample.leafValues.filter(isNumeric)) {
      const isEquality = site.name.startsWith('==');
      if (!isEquality && !isResponding) continue;
      const comparisons = listComparisons(series, site);
      const margins = comparisons.map(computeMargin);
      const [previous, current] = margins.slice(-2);
      const step = Math.abs(current - previous);
      // A response that only counts or removes is not meant to turn the shape back.
      const write = sample.writes.find((item) => isSignFlip(item) || isClose(Math.abs(Number(item.newValue)), step));
      const isReceding = listDifferences(margins.slice(-RESPONSE_FRAME_COUNT).map(Math.abs)).every(
        (value) => value > 0,
      );
      const motion = (isEquality ? previous * current < 0 : write && isReceding) ? findMotion(margins) : undefined;
      if (!motion || !isAtEdge(motion, current)) continue;
      const operands = comparisons
        .slice(-2)
        .map(({ left, right }) => (comparisons[0].left === comparisons.at(-1)!.left ? right : left));
      crossings.set(
        motion.track,
        isEquality
          ? {
              code: 'escapeByEquality',
              frame: scene.frame,
              site,
              values: [site.text, ...operands.map((value) => formatBriefly(value))],
            }
          : {
              code: 'escape',
              frame: series.responseFrame,
              site: write!.site,
              values: [site.text, write!.text, formatBriefly(findFirstWrite(series, write!).newValue)],
            },
      );
    }
  },

  handleRunEnd() {
    for (const [{ lastFrame, exitFrame }, { code, frame, site, values }] of crossings)
      if (
        lastFrame === scene.frame &&
        exitFrame <= Math.min(scene.frame - MIN_ABSENT_FRAME_COUNT, frame + MAX_FRAMES_TO_EXIT)
      )
        reportFinding(code, frame, site, values);
  },
};
