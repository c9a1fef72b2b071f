/** Records the steps of one frame, in the form that `readFrameTrace()` reads. */
import { displayList } from '../canvas/display_list.ts';
import { findObjectNames } from '../variables.ts';
import { RegionFinder, type Region } from './regions.ts';
import { findDrawnShape, scene, type Shape } from './shapes.ts';
import type { Call, Evaluation, Observer, Site, Write } from './sites.ts';
import { formatBriefly, formatCondition } from './value_text.ts';

interface Step {
  /** A *hit test* is a condition that a click would evaluate. */
  kind: 'condition' | 'assignment' | 'call' | 'hitTest';
  site: Site;
  value: string;
  /** The operands, the arguments, or the value before an assignment. */
  detail: string;
  progress: number;
  shape?: Shape;
  region?: Region;
}

const MAX_REGIONS_PER_SITE = 20;

function formatArguments({ values }: Call): string {
  return values.map((value) => formatBriefly(value)).join(', ');
}

export class FrameTracer implements Observer {
  readonly #steps: Step[] = [];
  readonly #regionFinder = new RegionFinder(() => MAX_REGIONS_PER_SITE);
  readonly #maxStepCount: number;
  #isTruncated = false;

  constructor(maxStepCount: number) {
    this.#maxStepCount = maxStepCount;
  }

  #addStep(kind: Step['kind'], site: Site, describe: () => Partial<Step>): void {
    this.#isTruncated ||= this.#steps.length >= this.#maxStepCount;
    if (!this.#isTruncated)
      this.#steps.push({ kind, site, value: '', detail: '', progress: displayList.progress, ...describe() });
  }

  handleCondition(evaluation: Evaluation): void {
    this.#addStep('condition', evaluation.site, () => ({
      value: String(evaluation.result),
      detail: formatCondition(evaluation),
      region: this.#regionFinder.findRegion(evaluation),
    }));
  }

  handleAssignment(site: Site, result: unknown, writes: Write[]): void {
    if (site.kind === 'unusedValue') return;
    const [write] = writes.length === 1 ? writes : ([] as Write[]);
    const value = writes.length === 1 ? write.newValue : result;
    this.#addStep('assignment', site, () => ({
      value: typeof value === 'number' || typeof value === 'string' ? String(value) : formatBriefly(value),
      detail:
        (writes.length === 1 && write.oldValue !== undefined ? `${formatBriefly(write.oldValue)} → ` : '') +
        formatBriefly(value),
    }));
  }

  handleCallEnd(call: Call): void {
    const shape = findDrawnShape(call);
    if (shape || call.site.isStatement)
      this.#addStep('call', call.site, () => ({ detail: formatArguments(call), shape }));
  }

  handleFrameEnd(): void {
    const tracedSites = new Set(this.#steps.map(({ site }) => site));
    for (const region of this.#regionFinder.findHandlerRegions())
      if (!tracedSites.has(region.site)) this.#addStep('hitTest', region.site, () => ({ region }));
  }

  /** Also describes the shapes on the canvas `canvasId`. */
  serializeTrace(canvasId: number): object {
    const shapes = scene.visibleShapes.filter((shape) => shape.canvasId === canvasId);
    const shapeIndices = new Map(shapes.map((shape, index) => [shape, index]));
    const objectNames = findObjectNames();
    const usedSites = new Set([...this.#steps.map(({ site }) => site), ...shapes.map(({ call }) => call.site)]);
    return {
      isTruncated: this.#isTruncated,
      sites: [...usedSites].map(({ id, url, line, text, name }) => ({ id, url, line, text, name })),
      steps: this.#steps.map(({ site, shape, region, ...members }) => ({
        ...members,
        site: site.id,
        shape: shape && shapeIndices.get(shape),
        region: region?.rectangles.flat(),
      })),
      shapes: shapes.map(({ call, trackId, owner, paths }) => ({
        site: call.site.id,
        id: trackId,
        arguments: formatArguments(call),
        ownerName: owner && objectNames.get(owner),
        ownerValue: owner && formatBriefly(owner),
        paths,
      })),
    };
  }
}
