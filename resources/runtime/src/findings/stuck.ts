/** A response fires frame after frame while a shape jitters inside something, or sinks into it. */
import { scene } from '../trace/shapes.ts';
import type { Write } from '../trace/sites.ts';
import { formatBriefly, formatCondition } from '../trace/value_text.ts';
import { computeMargin, findFirstWrite, isNumeric, isSignFlip, listComparisons } from './condition_series.ts';
import type { Comparison, Series, SeriesDetector } from './condition_series.ts';
import { isClose, listDifferences, reportFinding } from './finding.ts';
import { findMotion, findOwnedTrack, findTrackAtDistance } from './motion.ts';

const FRAME_COUNT = 8;
/** In px. */
const MIN_DEPTH = 0.01;
const MIN_JITTER = 0.3;
const MIN_SINKING_DEPTH = 2;

/** Returns the writes like `write` in each of the last frames, or nothing if one has none. */
function listRepeats({ samples }: Series, { site, key, object }: Write): Write[] | undefined {
  const repeats = samples
    .slice(-FRAME_COUNT)
    .map(({ writes }) => writes.find((write) => write.site === site && write.key === key && write.object === object));
  return repeats.every((write) => write !== undefined) ? repeats : undefined;
}

/** Whether each write undoes the one before. A ball at rest also reverses on every frame, but always the same way. */
function isAlternating(writes: Write[], depthStep: number): boolean {
  return writes.slice(1).every((write, index) => {
    const { oldValue, newValue } = write;
    const earlierValue = writes[index].oldValue;
    if (typeof oldValue !== 'number' || typeof newValue !== 'number' || typeof earlierValue !== 'number')
      return oldValue !== newValue && newValue === earlierValue;
    if (isSignFlip(write)) return oldValue * earlierValue < 0;
    const isPositionStep = isClose(Math.abs(newValue - oldValue), Math.abs(depthStep));
    return !isClose(oldValue, newValue) && isClose(newValue, earlierValue) && !isPositionStep;
  });
}

function isStuck(series: Series, comparisons: Comparison[], writes: Write[]): boolean {
  const margins = comparisons.map(computeMargin);
  const depths = margins.map((margin) => margin * Math.sign(margins[0]));
  const steps = listDifferences(depths);
  if (depths.length < FRAME_COUNT || Math.min(...depths) < MIN_DEPTH) return false;
  if (steps.every((step) => step > 0)) {
    const isOneWay = writes.every(
      (write) => isSignFlip(write) && Number(write.oldValue) * Number(writes[0].oldValue) > 0,
    );
    return isOneWay && depths.at(-1)! >= MIN_SINKING_DEPTH + 2 * steps.at(-1)! && findMotion(margins) !== undefined;
  }
  const jitters = steps.slice(1).every((step, index) => step * steps[index] < 0);
  if (!jitters || Math.max(...steps.map(Math.abs)) < MIN_JITTER || !isAlternating(writes, steps.at(-1)!)) return false;
  const { left, right } = comparisons.at(-1)!;
  return Boolean(findMotion(margins) ?? findOwnedTrack(series.subjects) ?? findTrackAtDistance(Math.min(left, right)));
}

export const stuckDetector: SeriesDetector = {
  checkSeries(series) {
    const { responseFrame, samples } = series;
    // A slow sinking takes many frames to show, so the test is repeated, though not on every frame.
    if (scene.frame - responseFrame < FRAME_COUNT || (scene.frame - responseFrame) % (FRAME_COUNT / 2) !== 0) return;
    const sample = samples.at(-1)!;
    for (const write of sample.writes.filter(({ oldValue }) => oldValue !== undefined)) {
      const repeats = listRepeats(series, write);
      const isStuckAt = ({ site }: Comparison): boolean =>
        isStuck(series, listComparisons(series, site).slice(-FRAME_COUNT), repeats!);
      if (repeats && sample.leafValues.filter(isNumeric).some(isStuckAt)) {
        const { text, oldValue, newValue } = findFirstWrite(series, write);
        const values = [
          text,
          formatBriefly(oldValue),
          formatBriefly(newValue),
          formatCondition(series.responseSample!),
        ];
        return reportFinding('stuck', responseFrame, write.site, values, sample.site);
      }
    }
  },
};
