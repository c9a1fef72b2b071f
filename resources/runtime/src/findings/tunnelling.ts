/** A test would have held between two frames, but held at neither. Clipping a corner does not count. */
import { mergeNestedTests, type MergedTest } from '../trace/nested_tests.ts';
import { scene } from '../trace/shapes.ts';
import type { Logic, Site } from '../trace/sites.ts';
import { formatBriefly } from '../trace/value_text.ts';
import type { Series, SeriesDetector } from './condition_series.ts';
import { isClose, listDifferences, reportFinding } from './finding.ts';
import { findMotion, findOwnedTrack, findTrackAtDistance, getVelocity } from './motion.ts';

/** The operands of each leaf, in each of the last frames. */
type History = unknown[][][];

/** The fraction of the tested distance within which two shapes must pass. */
const MAX_MISS_FRACTION = 0.5;
/** In px. Smaller numbers, such as a random one tested against a probability, are not distances. */
const MIN_STEP = 2;
const FIT_SAMPLE_COUNT = 4;

/** Those nested in a test that has a finding. */
const reportedSites = new Set<Site>();

function evaluateLeaf({ name }: Site, operands: unknown[]): boolean {
  const [left, right] = operands as number[];
  if (name === '') return Boolean(left);
  if (name[0] !== '<' && name[0] !== '>') return (left === right) === name.startsWith('=');
  return (name.endsWith('=') && left === right) || (name.startsWith('<') ? left < right : left > right);
}

function evaluateLeaves({ leaves }: MergedTest, operands: unknown[][]): boolean[] {
  return leaves.map((leaf, index) => evaluateLeaf(leaf, operands[index]));
}

function evaluateLogic(logic: Logic, truths: boolean[]): boolean {
  if (typeof logic === 'number') return truths[logic];
  if (logic[0] === '!') return !evaluateLogic(logic[1], truths);
  const [first, second] = [evaluateLogic(logic[1], truths), evaluateLogic(logic[2], truths)];
  return logic[0] === '&&' ? first && second : first || second;
}

/** Returns the step in px if both ends of an interval were crossed in it, at a steady speed. */
function findIntervalJump(
  series: Series,
  test: MergedTest,
  history: History,
  before: boolean[],
  after: boolean[],
): number | undefined {
  const crossings = test.leaves.flatMap((leaf, index) => {
    if (before[index] === after[index]) return [];
    const margins = history.map((operands) => Number(operands[index][0]) - Number(operands[index][1]));
    const [earlierStep, step] = listDifferences(margins).slice(-2);
    return [{ leaf, index, margins, earlierStep, step, fraction: -margins.at(-2)! / step }];
  });
  if (crossings.length !== 2) return undefined;
  const [first, second] = crossings.sort((one, other) => one.fraction - other.fraction);
  const isSteady = crossings.every(({ earlierStep, step }) => isClose(earlierStep, step, 0.5));
  if (!isSteady || !isClose(Math.abs(first.step), Math.abs(second.step)) || !(first.fraction < second.fraction))
    return undefined;
  if (evaluateLogic(test.logic, before.with(first.index, after[first.index])) === evaluateLogic(test.logic, after))
    return undefined;
  const track = findMotion(first.margins)?.track ?? findOwnedTrack(series.subjects);
  if (!track) return undefined;
  // On a diagonal, equal steps do not show that the two comparisons are on one axis.
  const { x, y } = getVelocity(track);
  const isOneAxis = !isClose(Math.abs(x), Math.abs(y)) || first.leaf.readTexts[0] === second.leaf.readTexts[0];
  return isOneAxis ? Math.abs(first.step) : undefined;
}

/**
 * In uniform motion, a squared distance is a parabola in time. Returns the step in px if its vertex is within range, and
 * in the step that ended `lag` frames ago.
 */
function findDistanceJump(series: Series, leaf: Site, operands: unknown[][], lag: number): number | undefined {
  const side = Number(operands[0][0] === operands[3][0]);
  const [distances, range] = [operands.map((pair) => Number(pair[side])), Number(operands[3][1 - side])];
  if (!/[<>]/.test(leaf.name) || !(range > 0 && Math.min(...distances) > range) || operands[0][1 - side] !== range)
    return undefined;
  for (const power of [2, 1]) {
    const squares = distances.map((distance) => distance ** power);
    const slopes = listDifferences(squares);
    const [earlierCurvature, curvature] = listDifferences(slopes);
    const vertexTime = 0.5 - slopes[2] / curvature;
    const minSquare = squares[2] - (curvature / 2) * vertexTime ** 2;
    const isParabola = curvature > 0 && isClose(earlierCurvature, curvature, 0.02);
    if (!isParabola || vertexTime < -lag || vertexTime > 1 - lag || minSquare > MAX_MISS_FRACTION ** 2 * range ** power)
      continue;
    const step = Math.sqrt(curvature / 2);
    if (step < MIN_STEP) continue;
    // The square of a value that is already squared can fit too, but gives a speed that no two shapes have.
    if (!scene.tracks.some((track) => 2.5 * Math.hypot(getVelocity(track).x, getVelocity(track).y) >= step)) continue;
    if (findOwnedTrack(series.subjects) ?? findTrackAtDistance(distances[3]) ?? findMotion(distances.slice(0, 3)))
      return step;
  }
  return undefined;
}

/** A quick test that most series fail: some comparison's margin was within a few steps of changing its sign. */
function isNearThreshold({ samples }: Series): boolean {
  const [earlier, later] = [samples.at(-3)?.operands, samples.at(-2)?.operands];
  if (!earlier || !later) return false;
  for (let index = 0; index < later.length; ++index) {
    const [left, right] = later[index] as number[];
    const step = Math.abs(left - right - ((earlier[index][0] as number) - (earlier[index][1] as number)));
    if (step > 0 && Math.abs(left - right) <= 3 * step) return true;
  }
  return false;
}

function findJump(series: Series, site: Site, history: History, lag: number): number | undefined {
  const test = mergeNestedTests(site);
  const [before, after] = history.slice(-2 - lag).map((operands) => evaluateLeaves(test, operands));
  // A boolean, such as whether the shapes approach, is taken as it was before the step.
  const ends = [before, after.map((truth, index) => (test.leaves[index].name ? truth : before[index]))];
  let step = lag === 0 ? findIntervalJump(series, test, history, before, after) : undefined;
  for (const [index, leaf] of history.length === FIT_SAMPLE_COUNT ? site.leaves.entries() : []) {
    const operands = history.map((sample) => sample[index]);
    const isDecisive = (truths: boolean[]): boolean =>
      evaluateLogic(test.logic, truths.with(index, !truths[index])) !== evaluateLogic(test.logic, before);
    if (ends.every(isDecisive)) step ??= findDistanceJump(series, leaf, operands, lag);
  }
  return step;
}

export const tunnellingDetector: SeriesDetector = {
  checkSeries(series) {
    // A jump in a series' first frames can be judged only once there are enough samples.
    const isFirstFit = series.samples.length === FIT_SAMPLE_COUNT;
    if (!isFirstFit && !isNearThreshold(series)) return;
    const samples = series.samples.slice(-FIT_SAMPLE_COUNT);
    const { site } = samples[0];
    if (samples.some((sample) => !sample.operands) || reportedSites.has(site)) return;
    const test = mergeNestedTests(site);
    const history = samples.map((sample) => sample.operands!);
    const results = samples.map(({ result, operands }) =>
      site.nestedSite ? evaluateLogic(test.logic, evaluateLeaves(test, operands!)) : result,
    );
    for (const lag of results.includes(!results[0]) ? [] : isFirstFit ? [2, 1, 0] : [0]) {
      const step = findJump(series, site, history, lag);
      if (step === undefined) continue;
      reportFinding('tunnelling', scene.frame - lag, site, [test.text, formatBriefly(step)]);
      for (let inner = site.nestedSite; inner; inner = inner.nestedSite) reportedSites.add(inner);
    }
  },
};
