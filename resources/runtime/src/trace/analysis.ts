/** Connects an instrumented run to the main loop. */
import { findCanvasId } from '../canvas/bitmap.ts';
import { displayList, drawingListeners } from '../canvas/display_list.ts';
import { createDetectors, listFindings } from '../findings/detectors.ts';
import { defineGlobals } from '../globals.ts';
import { configuration } from '../host.ts';
import { FrameTracer } from './frame_tracer.ts';
import { hooks, observation, resetHooks } from './hooks.ts';
import { HOOKS } from './instrumenter.ts';
import { handlers, setObservers } from './observers.ts';
import { addPath, finishShapes, noteContextCall, removeShapes, scene, type Point } from './shapes.ts';
import { sites } from './sites.ts';

/** Keeps the diagnosis of a sketch that tests all pairs within a few times its own cost. */
const MAX_DIAGNOSED_PER_SITE = 250;

/** Ends a diagnosis after a few seconds' work, at the same frame on every computer. A unit is one evaluation. */
const MAX_DIAGNOSIS_COST = 12_000_000;
const OBSERVATION_COST = 4;
const SHAPE_COST = 10;

function findShapeCenter(trackId: number): Point | undefined {
  return scene.tracks.find(({ id }) => id === trackId)?.centers.at(-1);
}

export class Analysis {
  readonly #getCanvas: () => HTMLCanvasElement | null;
  #tracer = new FrameTracer(0);
  #cost = 0;

  constructor(getCanvas: () => HTMLCanvasElement | null) {
    this.#getCanvas = getCanvas;
    defineGlobals({ [HOOKS]: Object.assign(hooks, { findShapeCenter }) });
    drawingListeners.current = { addPath, removeShapes, noteContextCall };
    if (configuration.analysis === 'diagnosis') {
      setObservers(createDetectors());
      observation.maxCountPerSite = MAX_DIAGNOSED_PER_SITE;
    }
    this.#startFrame(configuration.maxStepCount);
  }

  #startFrame(maxStepCount: number): void {
    resetHooks();
    displayList.restartProgress(maxStepCount > 0);
    this.#tracer = new FrameTracer(maxStepCount);
    if (configuration.analysis !== 'trace') return;
    setObservers([this.#tracer]);
    // One more than fits lets the tracer notice that it is truncated.
    observation.maxCountPerSite = maxStepCount && maxStepCount + 1;
  }

  /** A `maxStepCount` of 0 leaves the frame untraced. */
  startNextFrame(maxStepCount: number): void {
    ++scene.frame;
    this.#startFrame(maxStepCount);
  }

  finishFrame(): void {
    const canvas = this.#getCanvas();
    [scene.width, scene.height] = [canvas?.width ?? 0, canvas?.height ?? 0];
    finishShapes(findCanvasId(canvas));
    this.#cost += SHAPE_COST * scene.tracks.length;
    for (const { count } of sites) this.#cost += count + OBSERVATION_COST * Math.min(count, MAX_DIAGNOSED_PER_SITE);
    if (observation.maxCountPerSite > 0) for (const handle of handlers.handleFrameEnd) handle();
  }

  get isOverBudget(): boolean {
    return configuration.analysis === 'diagnosis' && this.#cost > MAX_DIAGNOSIS_COST;
  }

  answerQuery(query: 'trace' | 'findings'): object {
    if (query === 'trace') return this.#tracer.serializeTrace(findCanvasId(this.#getCanvas()));
    for (const handle of handlers.handleRunEnd) handle();
    return { findings: listFindings(), cutoffFrame: this.isOverBudget ? scene.frame : undefined };
  }
}
