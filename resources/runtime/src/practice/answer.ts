/** Runs the answer to an exercise: its `setup()` once, and then its function on the arguments that the parent sends. */
import { displayList } from '../canvas/display_list.ts';
import { diagnosticOptions, formatValue, getStack } from '../diagnostics.ts';
import { finishLoading } from '../dom/document.ts';
import { getTickCount, runTasks, runTick, type Steps } from '../event_loop.ts';
import { callHost, native, SKETCH_ORIGIN } from '../host.ts';
import { p5State } from '../p5_library.ts';
import type { Analysis } from '../trace/analysis.ts';
import { instrumentScript } from '../trace/instrumenter.ts';
import { decodeCalls, encodeResult } from './values.ts';

const MAX_LINE_COUNT = 5;
const MAX_LINE_LENGTH = 200;
const MAX_SETUP_TICK_COUNT = 120;
const MAX_STEP_COUNT = 500;

interface AnswerError {
  /** The script threw at its top level or did not define the function, or else a call threw. */
  phase: 'load' | 'lookup' | 'call';
  text?: string;
  stack?: string;
  /** The globals of p5.js, for a hint about a name. */
  libraryNames?: string[];
}

interface CallResults {
  /** One for each call before the first that threw. */
  results: unknown[];
  /** By the index of the call, if it or the sketch's start printed anything. */
  outputs: Record<number, string[]>;
  error?: AnswerError;
}

export const answerState = { isReadyToFork: false };
let answerFunction: ((...values: unknown[]) => unknown) | undefined;
let loadError: AnswerError | undefined;
let outputLines: string[] = [];
let maxLineCount = MAX_LINE_COUNT;

function captureOutput(values: unknown[]): void {
  if (outputLines.length >= maxLineCount) return;
  outputLines = [...outputLines, values.map(formatValue).join(' ').slice(0, MAX_LINE_LENGTH).toWellFormed()];
}

function describeException(phase: AnswerError['phase'], exception: unknown): AnswerError {
  const libraryNames = Object.getOwnPropertyNames(p5State.p5!.prototype);
  return { phase, text: formatValue(exception).toWellFormed(), stack: getStack(exception), libraryNames };
}

/** The rest of a sketch may need files and scripts that were not handed in, so an error in `setup` is only printed. */
function replaceLifecycleFunctions(): void {
  const setup = Reflect.get(globalThis, 'setup') as unknown;
  const printError = (exception: unknown): void => captureOutput(['setup():', exception]);
  const runSetup = (): unknown => {
    diagnosticOptions.areFailuresCatchable = true;
    try {
      const result: unknown = typeof setup === 'function' ? setup.call(globalThis) : undefined;
      return result instanceof Promise ? result.catch(printError) : undefined;
    } catch (exception) {
      return printError(exception);
    }
  };
  Object.assign(globalThis, { setup: runSetup, preload: undefined, draw: undefined });
}

/** Finds the function before p5.js defines its globals, one of which may have the same name. */
function loadAnswer(source: string, name: string, isTraced: boolean): void {
  const script = { kind: 'source', source, url: `${SKETCH_ORIGIN}/answer.js`, firstLine: 1 } as const;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- It must see the top-level lexical scope.
  const findFunction = new Function(`return typeof ${name} === 'function' ? ${name} : undefined`);
  diagnosticOptions.handleLog = captureOutput;
  try {
    native.evaluateScript(isTraced ? instrumentScript(script) : source, script.url, script.firstLine);
    answerFunction = (findFunction as () => typeof answerFunction)();
  } catch (exception) {
    loadError = describeException('load', exception);
  }
  replaceLifecycleFunctions();
}

function callAnswer(payload: Uint8Array): CallResults {
  const batch: CallResults = { results: [], outputs: {} };
  if (!answerFunction) return { ...batch, error: loadError ?? { phase: 'lookup' } };
  const instance = p5State.instance as unknown as { createVector(x: number, y: number): unknown };
  const initialLines = outputLines;
  for (const values of decodeCalls(new Float64Array(payload.buffer), (x, y) => instance.createVector(x, y))) {
    const callIndex = batch.results.length;
    try {
      batch.results.push(encodeResult(answerFunction(...values), values));
    } catch (exception) {
      batch.error = describeException('call', exception);
    }
    if (maxLineCount > 0 && outputLines.length > 0) batch.outputs[callIndex] = outputLines;
    outputLines = initialLines;
    if (batch.error) break;
  }
  displayList.finishFrame();
  return batch;
}

/** Everything after the first `yield` runs in a fork. Each batch of calls is a step, with the time limit of a frame. */
export function* serveAnswer(pageDocument: Document, analysis?: Analysis): Steps {
  const header = { canvasId: 0, tickCount: 0, isStopped: true };
  answerState.isReadyToFork = true;
  yield;
  const { source, functionName } = callHost('finishFrame', header);
  loadAnswer(source!, functionName!, analysis !== undefined);
  yield;
  yield* finishLoading(pageDocument);
  yield* runTasks();
  while (!p5State.instance?._setupDone && getTickCount() < MAX_SETUP_TICK_COUNT) yield* runTick();
  diagnosticOptions.areFailuresCatchable = false;
  for (let answer: object | undefined; ;) {
    const reply = callHost('finishFrame', { ...header, answer });
    yield;
    maxLineCount = reply.capturesOutput ? MAX_LINE_COUNT : 0;
    if (!reply.query) analysis?.startNextFrame(MAX_STEP_COUNT);
    answer = reply.query ? analysis?.answerQuery('trace') : callAnswer(reply.payload);
  }
}
