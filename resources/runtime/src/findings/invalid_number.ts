/** A shape is drawn with NaN or `undefined`. Each such value remembers the write that first made it. */
import { isSketchObject } from '../trace/owners.ts';
import { scene } from '../trace/shapes.ts';
import { tryRead, type Call, type Observer, type Occurrence, type Site } from '../trace/sites.ts';
import { isInstrumented } from '../trace/speculation.ts';
import { formatBriefly } from '../trace/value_text.ts';
import { reportFinding } from './finding.ts';

interface Origin {
  site: Site;
  text: string;
  value: unknown;
}

interface InvalidCall {
  origin: Origin;
  callText: string;
  firstFrame: number;
  frameCount: number;
  lastFrame: number;
}

/** The range of arguments that each drawing function needs to be numbers. */
// prettier-ignore
const NUMERIC_ARGUMENTS = new Map(Object.entries({
  circle: [0, 3], ellipse: [0, 3], square: [0, 3], rect: [0, 3], arc: [0, 5], line: [0, 4], triangle: [0, 6],
  quad: [0, 8], bezier: [0, 8], point: [0, 2], vertex: [0, 2], translate: [0, 2], text: [1, 3], image: [1, 3],
  fillRect: [0, 4], strokeRect: [0, 4], moveTo: [0, 2], lineTo: [0, 2], fillText: [1, 3], drawImage: [1, 3],
}));
/** A value such as the previous position is often missing for one frame, which no one sees. */
const MIN_FRAME_COUNT = 3;

const variables = {};
const origins = new WeakMap<object, Map<PropertyKey, Origin>>();
const invalidCalls = new Map<Site, InvalidCall>();
let lastDrawingFrame = 0;

function isInvalid(value: unknown): boolean {
  return value === undefined || Number.isNaN(value);
}

function getOrigins(object: unknown): Map<PropertyKey, Origin> {
  const owner = Object(object ?? variables) as object;
  return origins.get(owner) ?? origins.set(owner, new Map()).get(owner)!;
}

/** Returns the origin of an invalid value that `occurrence` reads. A value that was never written arises there. */
function traceReads({ site, getScope }: Occurrence, target?: [unknown, PropertyKey]): Origin | undefined {
  const candidates = (tryRead(() => getScope().getReads?.()) ?? []).flatMap(([object, key, value], index) => {
    if (isSketchObject(value)) return [...getOrigins(value).values()].slice(0, 1);
    if (!isInvalid(value) || (object === target?.[0] && key === target[1])) return [];
    return [getOrigins(object).get(key) ?? { site, text: site.readTexts[index], value }];
  });
  return candidates.find((origin) => origin.site !== site) ?? candidates[0];
}

function isLibraryCall({ site, receiver }: Call): boolean {
  return /^\w+\s*\(/.test(site.text)
    ? !isInstrumented(Reflect.get(globalThis, site.name))
    : typeof receiver === 'object' && !isSketchObject(receiver);
}

function hasInvalidArgument(values: unknown[], start: number, end: number): boolean {
  const first = values[start] as { x?: number; y?: number } | null;
  if (typeof first === 'object') return Number.isNaN(first?.x) || Number.isNaN(first?.y);
  for (let index = start; index < Math.min(end, values.length); ++index) if (isInvalid(values[index])) return true;
  return false;
}

function isInvalidDrawing(call: Call): boolean {
  const range = NUMERIC_ARGUMENTS.get(call.site.name);
  if (!range) return false;
  if (lastDrawingFrame < scene.frame && isLibraryCall(call)) lastDrawingFrame = scene.frame;
  return hasInvalidArgument(call.values, range[0], range[1]) && isLibraryCall(call);
}

export const invalidNumberDetector: Observer = {
  handleWrite(write) {
    const { site, object, key, text, oldValue, newValue } = write;
    if (!isInvalid(newValue)) {
      if (isInvalid(oldValue) && origins.has(object ?? variables)) getOrigins(object).delete(key);
    } else if (!getOrigins(object).has(key) || !isInvalid(oldValue)) {
      const wasUnset = oldValue === undefined && site.kind === 'assignment' && site.name !== '=';
      const ownOrigin = { site, text, value: wasUnset ? undefined : newValue };
      getOrigins(object).set(key, traceReads(write, [object, key]) ?? ownOrigin);
    }
  },

  handleCallStart(call) {
    if (!isInvalidDrawing(call)) return;
    const { site, values } = call;
    const record = invalidCalls.get(site) ?? {
      origin: traceReads(call) ?? { site, text: site.text, value: NaN },
      callText: `${site.name}(${values.map((value) => formatBriefly(value)).join(', ')})`,
      firstFrame: scene.frame,
      frameCount: 0,
      lastFrame: -1,
    };
    record.frameCount += Number(record.lastFrame < scene.frame);
    record.lastFrame = scene.frame;
    invalidCalls.set(site, record);
  },

  handleRunEnd() {
    for (const [site, { origin, callText, firstFrame, frameCount, lastFrame }] of invalidCalls)
      if (frameCount >= MIN_FRAME_COUNT || lastFrame === lastDrawingFrame)
        reportFinding('nan', firstFrame, origin.site, [origin.text, String(origin.value), callText, String(site.line)]);
  },
};
