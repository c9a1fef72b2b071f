/** Finds where on the canvas the pointer would make a condition true. */
import { p5State } from '../p5_library.ts';
import { callStack, observation } from './hooks.ts';
import { scene } from './shapes.ts';
import type { Occurrence, Site } from './sites.ts';
import { isInstrumented, speculate, speculation } from './speculation.ts';

export interface Region {
  site: Site;
  /** Disjoint rectangles of whole pixels, each as x, y, width and height. */
  rectangles: number[][];
  /** Those of the condition's comparisons, at some position of the pointer. */
  operands: unknown[];
}

/** In px. Only the cells whose corners differ are tested pixel by pixel. */
const CELL_SIZE = 6;
const MAX_CELL_COUNT = 200;
const MAX_REGION_COUNT = 40;
const HANDLER_NAMES = ['mousePressed', 'mouseClicked', 'mouseReleased', 'doubleClicked', 'mouseMoved', 'touchStarted'];

interface Pointer {
  mouseX: unknown;
  mouseY: unknown;
  /** A page without p5.js may have only the coordinates. */
  mouseIsPressed?: unknown;
}

/**
 * Calls `operation` while the button is down, with a function that moves the pointer. It only assigns: redefining a
 * global would make the engine discard its optimized code.
 */
function overridePointer<Value>(operation: (movePointer: (x: number, y: number) => void) => Value): Value {
  // p5.js 1.x copies its variables to the global object, and 2.x defines getters there.
  const hasGlobalCopy = Object.getOwnPropertyDescriptor(globalThis, 'mouseX')?.writable;
  const owners = [p5State.instance ?? [], hasGlobalCopy ? globalThis : []].flat() as object[] as Pointer[];
  const originals = owners.map(({ mouseX, mouseY, mouseIsPressed }) =>
    mouseIsPressed === undefined ? { mouseX, mouseY } : { mouseX, mouseY, mouseIsPressed },
  );
  for (const owner of owners) if (owner.mouseIsPressed !== undefined) owner.mouseIsPressed = true;
  const result = operation((x, y) => {
    for (const owner of owners) {
      owner.mouseX = x;
      owner.mouseY = y;
    }
  });
  owners.forEach((owner, index) => Object.assign(owner, originals[index]));
  return result;
}

/** Whether `evaluate` compares or passes on other numbers when the pointer is elsewhere. */
function dependsOnPointer(evaluate: (x: number, y: number) => unknown): boolean {
  const [first, second] = [0, 1].map((index) => {
    const operands: unknown[] = (speculation.operandLog = []);
    evaluate(37 * index, 59 * index);
    speculation.operandLog = undefined;
    return operands.filter((operand) => typeof operand === 'number').join();
  });
  return first !== second;
}

function scanCanvas(isInside: (x: number, y: number) => boolean): number[][] {
  const cellSize = Math.max(CELL_SIZE, Math.ceil(Math.max(scene.width, scene.height) / MAX_CELL_COUNT));
  const sampleRow = (y: number): boolean[] => {
    const samples: boolean[] = [];
    for (let x = 0; x < scene.width + cellSize; x += cellSize) samples.push(isInside(x, y));
    return samples;
  };
  const rectangles: number[][] = [];
  const addRun = (x: number, y: number, width: number, height: number): void => {
    const last = rectangles.at(-1);
    if (last && last[0] + last[2] === x && last[1] === y && last[3] === height) last[2] += width;
    else rectangles.push([x, y, width, height]);
  };
  for (let top = 0, upper = sampleRow(0); top < scene.height; top += cellSize) {
    const lower = sampleRow(top + cellSize);
    for (let column = 0; column + 1 < upper.length; ++column) {
      const cornerCount = +upper[column] + +upper[column + 1] + +lower[column] + +lower[column + 1];
      const left = column * cellSize;
      if (cornerCount === 4) addRun(left, top, cellSize, cellSize);
      else if (cornerCount > 0)
        for (let y = top; y < top + cellSize; ++y)
          for (let x = left; x < left + cellSize; ++x) if (isInside(x, y)) addRun(x, y, 1, 1);
    }
    upper = lower;
  }
  return rectangles;
}

/** Collects the regions of one frame. */
export class RegionFinder {
  readonly regions: Region[] = [];
  readonly #probeCounts = new Map<Site, number>();
  readonly #getMaxProbeCount: (site: Site) => number;

  /** Only the first `getMaxProbeCount()` evaluations of a site get a region. */
  constructor(getMaxProbeCount: (site: Site) => number) {
    this.#getMaxProbeCount = getMaxProbeCount;
  }

  /** Must be called while `occurrence` is being evaluated. Returns nothing unless it depends on the pointer. */
  findRegion({ site, getScope }: Occurrence): Region | undefined {
    const probeCount = this.#probeCounts.set(site, (this.#probeCounts.get(site) ?? 0) + 1).get(site)!;
    if (probeCount > this.#getMaxProbeCount(site) || this.regions.length >= MAX_REGION_COUNT) return;
    const scope = getScope();
    if (!scope.evaluateCondition) return;
    const callerScope = callStack.at(-1)?.getScope();
    const { handleSpeculativeCondition } = observation;
    const callCount = callStack.length;
    observation.handleSpeculativeCondition = undefined;
    const rectangles = overridePointer((movePointer) => {
      const isInside = (x: number, y: number): boolean => {
        movePointer(x + 0.5, y + 0.5);
        return Boolean(scope.evaluateCondition!(callerScope?.evaluateArguments?.()));
      };
      return speculate(() => (dependsOnPointer(isInside) ? scanCanvas(isInside) : undefined));
    });
    speculation.operandLog = undefined; // An exception leaves it set.
    observation.handleSpeculativeCondition = handleSpeculativeCondition;
    callStack.length = Math.min(callStack.length, callCount);
    const operands = site.leaves.flatMap(({ left, right }) => [left, right]);
    return rectangles && this.regions[this.regions.push({ site, rectangles, operands }) - 1];
  }

  /** Returns the regions of the conditions that a click would evaluate now. */
  findHandlerRegions(): Region[] {
    const firstIndex = this.regions.length;
    const owner = p5State.instance?._isGlobal ? globalThis : (p5State.instance ?? {});
    observation.handleSpeculativeCondition = (occurrence) => this.findRegion(occurrence);
    for (const handler of HANDLER_NAMES.map((name) => Reflect.get(owner, name) as () => void).filter(isInstrumented)) {
      speculate(() => handler.call(owner));
      callStack.length = 0;
    }
    observation.handleSpeculativeCondition = undefined;
    return this.regions.slice(firstIndex);
  }
}
