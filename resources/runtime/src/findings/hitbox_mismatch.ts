/** A pointer test's region is a copy of a drawn shape, at twice or half its size or shifted. */
import { Verb, type Bounds } from '../canvas/path.ts';
import { p5State } from '../p5_library.ts';
import { RegionFinder, type Region } from '../trace/regions.ts';
import { scene, type Shape } from '../trace/shapes.ts';
import type { Observer, Site } from '../trace/sites.ts';
import { formatBriefly } from '../trace/value_text.ts';
import { isClose, reportFinding } from './finding.ts';

/** Its center and its size. */
interface Outline {
  isRound: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

const PROBE_INTERVAL_FRAMES = 100;
/** In px. */
const TOLERANCE = 2.5;
/** Scanning is slow, and the regions of one test share its bug. So a few that could be judged are enough. */
const MAX_PROBES_PER_FRAME = 3;
const MAX_JUDGED_COUNT = 2;
const MAX_SCAN_COUNT = 6;

const siteRecords = new Map<Site, { scanCount: number; judgedCount: number }>();
let regionFinder = new RegionFinder(getMaxProbeCount);

function getMaxProbeCount(site: Site): number {
  const { scanCount = 0, judgedCount = 0 } = siteRecords.get(site) ?? {};
  return judgedCount >= MAX_JUDGED_COUNT ? 0 : Math.min(MAX_PROBES_PER_FRAME, MAX_SCAN_COUNT - scanCount);
}

function isProbedFrame(): boolean {
  return scene.frame % PROBE_INTERVAL_FRAMES === 1;
}

function makeOutline({ left, top, right, bottom }: Bounds, isRound: boolean): Outline {
  return { isRound, x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** Returns nothing unless the region is a rectangle or an ellipse that the canvas does not cut off. */
function describeRegion({ rectangles }: Region): Outline | undefined {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  let area = 0;
  for (const [x, y, width, height] of rectangles) {
    [bounds.left, bounds.right] = [Math.min(bounds.left, x), Math.max(bounds.right, x + width)];
    [bounds.top, bounds.bottom] = [Math.min(bounds.top, y), Math.max(bounds.bottom, y + height)];
    area += width * height;
  }
  const fullness = area / ((bounds.right - bounds.left) * (bounds.bottom - bounds.top));
  const isRound = isClose(fullness, Math.PI / 4, 0.06);
  const isWhole = bounds.left > 0 && bounds.top > 0 && bounds.right < scene.width && bounds.bottom < scene.height;
  return isWhole && (isRound || fullness > 0.97) ? makeOutline(bounds, isRound) : undefined;
}

function describeShape({ bounds, paths }: Shape): Outline {
  return makeOutline(bounds, paths[0].data[0] === Verb.ellipse);
}

function isNear(first: number, second: number, tolerance = TOLERANCE): boolean {
  return Math.abs(first - second) <= tolerance;
}

function isRoughlyEqual(region: Outline, drawn: Outline): boolean {
  const tolerance = TOLERANCE + 0.15 * Math.max(region.width, region.height);
  return (['x', 'y', 'width', 'height'] as const).every((key) => isNear(region[key], drawn[key], tolerance));
}

/** Pixels cannot tell a radius that was mistaken for a diameter from a generous one that is about as large. */
function hasRadius(operands: unknown[], radius: number): boolean {
  return operands.some((operand) => isClose(Number(operand), radius) || isClose(Number(operand), radius ** 2));
}

function isFaultyCopy(region: Outline, operands: unknown[], shape: Shape): boolean {
  const drawn = describeShape(shape);
  const scale = [0.5, 1, 2].find(
    (factor) => isNear(region.width, factor * drawn.width) && isNear(region.height, factor * drawn.height),
  );
  if (
    !scale ||
    region.isRound !== drawn.isRound ||
    !/^(circle|ellipse|arc|rect|square|image)$/.test(shape.call.site.name)
  )
    return false;
  const isCircle = drawn.isRound && isClose(drawn.width, drawn.height);
  if (scale !== 1 && isCircle && !hasRadius(operands, (scale * drawn.width) / 2)) return false;
  const isAnchoredAt = (x: unknown, y: unknown, fraction: number): boolean =>
    isNear(region.x - fraction * region.width, Number(x)) && isNear(region.y - fraction * region.height, Number(y));
  const [x, y] = shape.call.values.filter((value) => typeof value === 'number');
  // Among many shapes from one call, some other one may have the region's size by chance.
  const isUnique = scene.visibleShapes.every((other) => other === shape || other.call.site !== shape.call.site);
  const overlaps = isUnique && isNear(region.x, drawn.x, drawn.width) && isNear(region.y, drawn.y, drawn.height);
  // The call's own x and y are those before any transform.
  return (
    [0, 0.5].some((fraction) => isAnchoredAt(x, y, fraction)) ||
    (scale === 1 ? overlaps : isAnchoredAt(drawn.x, drawn.y, 0.5))
  );
}

function formatOutline({ x, y, width, height }: Outline): string[] {
  const [widthText, heightText, xText, yText] = [width, height, x, y].map((value) => formatBriefly(Math.round(value)));
  return [`${widthText} × ${heightText}`, `(${xText}, ${yText})`];
}

export const hitboxMismatchDetector: Observer = {
  handleCondition(evaluation) {
    if (isProbedFrame()) regionFinder.findRegion(evaluation);
  },

  handleFrameEnd() {
    if (!isProbedFrame()) return;
    regionFinder.findHandlerRegions();
    const { mouseX, mouseY } = Object(p5State.instance) as { mouseX: number; mouseY: number };
    const outlines = scene.visibleShapes.map(describeShape);
    // Against a shape that follows the pointer, the region is rightly larger.
    const hasCursor = outlines.some(({ x, y, width }) => isNear(x, mouseX) && isNear(y, mouseY) && width < scene.width);
    for (const region of regionFinder.regions) {
      const outline = hasCursor ? undefined : describeRegion(region);
      const { scanCount = 0, judgedCount = 0 } = siteRecords.get(region.site) ?? {};
      siteRecords.set(region.site, { scanCount: scanCount + 1, judgedCount: judgedCount + Number(Boolean(outline)) });
      if (!outline || outlines.some((drawn) => isRoughlyEqual(outline, drawn))) continue;
      const shape = scene.visibleShapes.findLast((item) => isFaultyCopy(outline, region.operands, item));
      const values = shape && [
        ...formatOutline(outline),
        String(shape.call.site.line),
        ...formatOutline(describeShape(shape)),
      ];
      if (values) reportFinding('hitboxMismatch', scene.frame, region.site, values, shape.call.site);
    }
    regionFinder = new RegionFinder(getMaxProbeCount);
  },
};
