/** The worker's only channel to the outside: synchronous requests that `SketchRunner` answers. */

interface NativeFunctions {
  /** Sends a JSON header and a payload. Returns those of the reply. */
  exchangeMessage(header: string, payload?: ArrayBufferView): [string, Uint8Array<ArrayBuffer>];
  /** Likewise, for a request that has no reply. */
  postMessage(header: string, payload: ArrayBufferView): void;
  /** Runs `source` as a classic script, whose first line has the number `firstLine`. */
  evaluateScript(source: string, url: string, firstLine: number): void;
}

export interface InputRecord {
  type: 'mousemove' | 'mousedown' | 'mouseup' | 'wheel' | 'keydown' | 'keyup' | 'control';
  x?: number;
  y?: number;
  /** As in a `MouseEvent`. */
  button?: number;
  deltaY?: number;
  key?: string;
  /** The id of a `Control`, and its new value. */
  control?: number;
  value?: string;
}

/** An element of the page that the window shows as a widget. */
export interface Control {
  id: number;
  kind: string;
  label: string;
  value: string;
  min?: number;
  max?: number;
  step?: number;
  options?: string[];
}

/** The payload has a number for each name. Each of `texts` replaces one: its index, its text, and whether it is a string. */
export interface VariableHeader {
  /** Left out if they are those of the last snapshot. */
  names?: string[];
  texts: [number, string, boolean][];
}

export interface FrameHeader {
  canvasId: number;
  tickCount: number;
  isStopped: boolean;
  /** Left out if they are those of the last frame. */
  controls?: Control[];
  /** The reply to a query. */
  variables?: VariableHeader;
  answer?: object;
}

export interface Configuration {
  /** The page, or empty if the sketch has only `scriptPaths`. */
  pagePath: string;
  scriptPaths: string[];
  seed: number;
  /** 0 selects the version from the sketch. */
  p5Version: number;
  inputs: (InputRecord & { tick: number })[];
  windowWidth: number;
  windowHeight: number;
  /** Reports the controls, and counts each tick of a sketch that is not looping as a frame. */
  isInteractive: boolean;
  maxArrayLength: number;
  maxVariableCount: number;
  listsArrayLengths: boolean;
  watchExpressions: string[];
  maxShapeCount: number;
  analysis: 'none' | 'trace' | 'diagnosis';
  /** For the trace of frame 0. */
  maxStepCount: number;
  /** The sketch has no script. Each fork of the worker receives the answer to an exercise instead. */
  servesAnswers: boolean;
}

/** The reply to `finishFrame`. Without a `query`, it starts the next frame. */
export interface FrameReply {
  query?: 'variables' | 'trace' | 'findings';
  inputs?: InputRecord[];
  maxStepCount?: number;
  /** The first reply in a fork has the answer. Each later one has calls in its payload. */
  source?: string;
  functionName?: string;
  capturesOutput?: boolean;
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Font {
  families: string[];
  size: number;
  weight: number;
  isItalic: boolean;
}

export interface DrawingHeader {
  canvasId: number;
  resetSize?: number[];
  styles: object[];
  texts: string[];
  imageIds: number[];
}

/** A diagnostic's `code` selects its translatable text in `formatDiagnostic()`. */
export interface Diagnostic {
  code: string;
  detail: string;
  stack?: string;
}

/** Maps each request type to its header and that of its reply. */
interface Protocol {
  getConfiguration: [object, Configuration];
  readFile: [{ path: string }, { isFound: boolean; mimeType: string }];
  readP5: [{ version: number }, { text: string }];
  decodeText: [object, { text: string }];
  readPixels: [Rectangle & { canvasId: number }, object];
  writePixels: [Rectangle & { canvasId: number }, object];
  encodeCanvas: [{ canvasId: number }, object];
  decodeImage: [{ canvasId: number }, { width: number; height: number }];
  releaseCanvas: [{ canvasId: number }, object];
  addFont: [{ family: string }, object];
  measureText: [{ style: object; text: string }, Record<string, number>];
  log: [{ text: string }, object];
  warn: [Diagnostic, object];
  fail: [Diagnostic, never];
  finishFrame: [FrameHeader, FrameReply];
}

/** Stands for the sketch's directory. `SketchError` finds the sketch's own stack frames by it. */
export const SKETCH_ORIGIN = 'https://sketch.invalid';

export const native = Reflect.get(globalThis, 'native') as NativeFunctions;
Reflect.deleteProperty(globalThis, 'native');

// A sketch may declare its own `JSON`.
const { parse, stringify } = JSON;

export function callHost<Type extends keyof Protocol>(
  type: Type,
  header: Protocol[Type][0],
  payload?: ArrayBufferView,
): Protocol[Type][1] & { payload: Uint8Array<ArrayBuffer> } {
  const [replyHeader, replyPayload] = native.exchangeMessage(stringify({ type, ...header }), payload);
  return { ...(parse(replyHeader) as Protocol[Type][1]), payload: replyPayload };
}

/** The one request without a reply, so that the sketch runs on while the parent reads it. */
export function postDrawing(header: DrawingHeader, values: Float32Array): void {
  native.postMessage(stringify({ type: 'draw', ...header }), values);
}

export function decodeText(bytes: ArrayBufferView): string {
  return callHost('decodeText', {}, bytes).text;
}

export const configuration: Configuration = callHost('getConfiguration', {});
