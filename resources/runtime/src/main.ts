/** Runs one sketch, or serves answers to exercises. The worker calls `runNextStep()` until its parent ends it. */
import './polyfills.ts';
import { findCanvasId, releaseUnusedCanvases } from './canvas/bitmap.ts';
import { displayList } from './canvas/display_list.ts';
import { failIfLoadFailed, failRun, failWithException, installConsole, resetFrameDiagnostics } from './diagnostics.ts';
import { findChangedControls } from './dom/control_list.ts';
import { finishLoading, installDom } from './dom/document.ts';
import { dispatchInput } from './dom/input.ts';
import { getTickCount, installClock, runTasks, runTick, type Steps } from './event_loop.ts';
import { defineGlobals, doNothing } from './globals.ts';
import { callHost, configuration, type InputRecord } from './host.ts';
import { isLooping, loadP5, p5State } from './p5_library.ts';
import { evaluateSource, loadPage, selectP5Version, type Script } from './page.ts';
import { answerState, serveAnswer } from './practice/answer.ts';
import { seedRandom } from './random.ts';
import { installSound } from './sound.ts';
import { Analysis } from './trace/analysis.ts';
import { instrumentScript } from './trace/instrumenter.ts';
import { collectVariables, excludeGlobals, recordDeclarations } from './variables.ts';

/** A p5.js sketch has stopped after this many ticks without a call of `draw` or an input. */
const IDLE_TICK_LIMIT = 120;

/** In the window, a sketch that has not drawn for this many ticks shows frames anyway. */
const MAX_TICKS_PER_FRAME = 600;

/** In reverse order of delivery. */
const pendingInputs = configuration.inputs.toSorted((first, second) => first.tick - second.tick).reverse();
const recordedInputs: InputRecord[] = [];
const analysis = configuration.analysis === 'none' ? undefined : new Analysis(findMainCanvas);
let pageDocument: Document;
let hasFinishedSetup = false;
let lastActiveTick = 0;
let lastFrameTick = 0;

function findMainCanvas(): HTMLCanvasElement | null {
  return p5State.instance?.canvas ?? pageDocument.querySelector('canvas');
}

/** Publishes the current state as the next frame, and blocks until the parent needs another. */
function finishFrame(isStopped = false): void {
  const header = { canvasId: findCanvasId(findMainCanvas()), tickCount: getTickCount() - lastFrameTick, isStopped };
  lastFrameTick = getTickCount();
  displayList.finishFrame();
  analysis?.finishFrame();
  header.isStopped ||= analysis?.isOverBudget ?? false;
  releaseUnusedCanvases();
  resetFrameDiagnostics();
  const controls = configuration.isInteractive ? findChangedControls(pageDocument) : undefined;
  let reply = callHost('finishFrame', { ...header, controls });
  while (reply.query) {
    const [variables, numbers] = reply.query === 'variables' ? collectVariables() : [];
    const answer = reply.query === 'variables' ? undefined : analysis?.answerQuery(reply.query);
    reply = callHost('finishFrame', { ...header, variables, answer }, numbers);
  }
  analysis?.startNextFrame(reply.maxStepCount ?? 0);
  recordedInputs.push(...(reply.inputs ?? []));
}

/** Publishes frame 0, once. */
function finishSetup(): void {
  if (!hasFinishedSetup) finishFrame();
  hasFinishedSetup = true;
}

function finishDraw(): void {
  lastActiveTick = getTickCount();
  finishFrame();
}

function runScript(script: Script, p5Version: number): void {
  if (script.kind === 'source') {
    evaluateSource(analysis ? { ...script, source: instrumentScript(script) } : script);
    recordDeclarations(script.source);
  } else if (script.kind === 'p5' && !p5State.p5) {
    if (configuration.servesAnswers) loadP5(p5Version, doNothing, doNothing);
    else excludeGlobals(() => loadP5(p5Version, finishSetup, finishDraw));
    seedRandom(configuration.seed); // Loading p5.js consumes random numbers.
  } else if (script.kind === 'sound' && p5State.p5) {
    installSound(p5State.p5);
  }
}

/** Whether the tick that just ended is a frame although it did not call `draw`. */
function isTickAFrame(): boolean {
  if (!p5State.instance) return true;
  if (!configuration.isInteractive || !hasFinishedSetup || lastFrameTick === getTickCount()) return false;
  return !isLooping(p5State.instance) || getTickCount() > lastActiveTick + MAX_TICKS_PER_FRAME;
}

function isRunning(): boolean {
  if (!p5State.instance || pendingInputs.length > 0 || (configuration.isInteractive && hasFinishedSetup)) return true;
  return getTickCount() < lastActiveTick + IDLE_TICK_LIMIT;
}

function* runFrames(): Steps {
  while (isRunning()) {
    if (p5State.instance?._setupDone ?? true) finishSetup();
    while ((pendingInputs.at(-1)?.tick ?? Infinity) <= getTickCount() + 1) {
      lastActiveTick = getTickCount();
      yield* dispatchInput(pendingInputs.pop()!, pageDocument, findMainCanvas());
    }
    for (let input = recordedInputs.shift(); input; input = recordedInputs.shift())
      yield* dispatchInput(input, pageDocument, findMainCanvas());
    yield* runTick();
    if (isTickAFrame()) finishFrame();
  }
  if (!hasFinishedSetup) {
    failIfLoadFailed();
    failRun('setupIncomplete', '', '');
  }
  for (;;) {
    finishFrame(true);
    yield;
  }
}

function* runSketch(): Steps {
  const page = loadPage();
  installConsole();
  installClock();
  pageDocument = installDom(page.html, page.url);
  seedRandom(configuration.seed);
  const p5Version = configuration.p5Version || selectP5Version(page.scripts);
  for (const script of page.scripts) {
    runScript(script, p5Version);
    yield;
  }
  if (configuration.servesAnswers) yield* serveAnswer(pageDocument, analysis);
  yield* finishLoading(pageDocument);
  yield* runTasks();
  yield* runFrames();
}

const steps = runSketch();
defineGlobals({
  runNextStep() {
    try {
      steps.next();
    } catch (exception) {
      failWithException(exception);
    }
    return answerState.isReadyToFork;
  },
  handleRejection: (_promise: unknown, reason: unknown) => failWithException(reason),
});
