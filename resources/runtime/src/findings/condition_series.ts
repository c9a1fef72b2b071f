/** Follows each condition, for each object that it is about, through consecutive frames. */
import { callStack } from '../trace/hooks.ts';
import { mergeNestedTests } from '../trace/nested_tests.ts';
import { findOwners, getObjectId } from '../trace/owners.ts';
import { scene } from '../trace/shapes.ts';
import type { Evaluation, LeafValue, Observer, Site, Write } from '../trace/sites.ts';
import { speculate } from '../trace/speculation.ts';

export interface Comparison extends LeafValue {
  readonly left: number;
  readonly right: number;
}

export interface Sample extends Evaluation {
  /** The operands of each leaf of `mergeNestedTests()`, where known. */
  operands?: unknown[][];
}

export interface Series {
  subjects: object[];
  /** One for each of the last frames, oldest first. */
  readonly samples: Sample[];
  /** The first of the consecutive frames in which the result has been the same, and its branch has written. */
  responseFrame: number;
  responseSample?: Sample;
}

export interface SeriesDetector extends Observer {
  /** Called at the end of each frame in which `series` has grown. */
  checkSeries?(series: Series): void;
}

const SAMPLE_COUNT = 10;

export function isNumeric(leafValue: LeafValue): leafValue is Comparison {
  return typeof leafValue.left === 'number' && typeof leafValue.right === 'number';
}

export function isSignFlip({ oldValue, newValue }: Write): boolean {
  return typeof oldValue === 'number' && typeof newValue === 'number' && oldValue * newValue < 0;
}

/** Returns the comparison `leaf` in each of the last samples that have it. */
export function listComparisons({ samples }: Series, leaf: Site): Comparison[] {
  const items = samples.map(({ leafValues }) => leafValues.filter(isNumeric).find(({ site }) => site === leaf));
  return items.slice(items.lastIndexOf(undefined) + 1) as Comparison[];
}

/** Returns the write like `write` at `responseFrame`, whose values a finding quotes. */
export function findFirstWrite({ responseSample }: Series, write: Write): Write {
  return responseSample?.writes.find(({ site, key }) => site === write.site && key === write.key) ?? write;
}

/** A *margin* is a comparison's left operand minus its right. */
export function computeMargin({ left, right }: Comparison): number {
  return left - right;
}

function readOperands({ site, leafValues, getScope }: Evaluation): unknown[][] | undefined {
  const ownValues = leafValues.filter((leafValue) => site.leaves.includes(leafValue.site));
  if (ownValues.length === site.leaves.length && !site.nestedSite)
    return ownValues.map(({ site: leaf, left, right, value }) => (leaf.name ? [left, right] : [value]));
  return mergeNestedTests(site).hasInequality ? speculate(() => getScope().evaluateLeaves?.()) : undefined;
}

export class SeriesRecorder implements Observer {
  readonly #detectors: SeriesDetector[];
  readonly #firstFrames = new WeakMap<object, number>();
  #previous = new Map<string, Series[]>();
  #current = new Map<string, Series[]>();

  constructor(detectors: SeriesDetector[]) {
    this.#detectors = detectors;
  }

  /** An object that this frame has made, such as a temporary vector, cannot identify a series. */
  #isPersistent(object: object): boolean {
    if (!this.#firstFrames.has(object)) this.#firstFrames.set(object, scene.frame);
    return this.#firstFrames.get(object)! < scene.frame;
  }

  handleCondition(evaluation: Sample): void {
    if (evaluation.site.kind === 'loop' || !evaluation.leafValues.some(isNumeric)) return;
    const caller = callStack.at(-1);
    const findSubjects = (occurrence: Parameters<typeof findOwners>[0]): object[] =>
      findOwners(occurrence, 4).filter((object) => this.#isPersistent(object));
    let subjects = findSubjects(evaluation);
    if (subjects.length === 0 && caller) subjects = findSubjects(caller);
    const key = `${evaluation.site.id} ${caller?.site.id} ${subjects.map(getObjectId).join()}`;
    const siblings = this.#current.get(key) ?? this.#current.set(key, []).get(key)!;
    const series = this.#previous.get(key)?.[siblings.length] ?? {
      subjects,
      samples: [],
      responseFrame: Infinity,
      responseSample: undefined,
    };
    evaluation.operands = readOperands(evaluation);
    if (series.samples.push(evaluation) > SAMPLE_COUNT) series.samples.shift();
    siblings.push(series);
  }

  handleFrameEnd(): void {
    for (const siblings of this.#current.values())
      for (const series of siblings) {
        const { result, writes } = series.samples.at(-1)!;
        if (writes.length === 0 || series.samples.at(-2)?.result !== result) series.responseFrame = Infinity;
        if (writes.length > 0 && series.responseFrame === Infinity) {
          series.responseFrame = scene.frame;
          series.responseSample = series.samples.at(-1);
        }
        for (const detector of this.#detectors) detector.checkSeries?.(series);
      }
    this.#previous = this.#current;
    this.#current = new Map();
  }
}
