/** The functions that instrumented code calls. Each returns the value that it is given. */
import { handlers } from './observers.ts';
import { sites, tryRead } from './sites.ts';
import type { Call, Evaluation, LeafValue, Occurrence, Reference, Scope, Site, Write } from './sites.ts';
import { isInstrumented, skipEffect, speculation } from './speculation.ts';

interface PendingWrite extends Occurrence {
  oldTargets?: Reference[];
}

interface ActiveCall extends Call {
  isObserved: boolean;
  /** The receiver's components before the call, if it has any. */
  oldVector?: { x: number; y: number };
}

const MAX_LEAF_LOG_LENGTH = 5000;
const MAX_EARLIER_LEAF_COUNT = 8;

export const observation = {
  /** Later evaluations of a site in one frame are not observed. */
  maxCountPerSite: 0,
  /** The only function that sees conditions during speculation. */
  handleSpeculativeCondition: undefined as ((occurrence: Occurrence) => void) | undefined,
};

/** The calls in progress, outermost first. */
export const callStack: ActiveCall[] = [];
const branchStack: { site: Site; evaluation?: Evaluation }[] = [];
let leafLog: LeafValue[] = [];
let lastBranchEnd = 0;
let lastEvaluation: Evaluation | undefined;

function shouldObserve(site: Site): boolean {
  return !speculation.isSpeculating && ++site.count <= observation.maxCountPerSite;
}

function makeWrite(
  { site, getScope }: Occurrence,
  [object, key, newValue]: Reference,
  text: string,
  oldValue?: unknown,
): Write {
  const guard =
    site.kind !== 'call' && site.guard === lastEvaluation?.site && site.guard
      ? lastEvaluation
      : branchStack.at(-1)?.evaluation;
  const write: Write = { site, getScope, object, key, text, oldValue, newValue, guard };
  guard?.writes.push(write);
  for (const handle of handlers.handleWrite) handle(write);
  return write;
}

function reportIteration(site: Site, array: unknown[], index: number): void {
  for (const handle of handlers.handleIteration) handle(site, array, index);
}

/** A loop's test iterates over an array if it compares a number with the array's length. */
function reportLoopTest({ site, getScope, leafValues }: Evaluation): void {
  const leafValue = leafValues[0] as LeafValue | undefined;
  const index = leafValue?.site.name.startsWith('>') ? leafValue.right : leafValue?.left;
  for (const [object, key] of tryRead(() => getScope().getReads?.()) ?? [])
    if (Array.isArray(object) && key === 'length' && typeof index === 'number') reportIteration(site, object, index);
}

function* iterateArray(site: Site, array: unknown[]): Generator {
  for (let index = 0; reportIteration(site, array, index), index < array.length; ++index) yield array[index];
}

function observeCallStart(call: ActiveCall): void {
  const { site, values } = call;
  const receiver = (call.receiver =
    site.targetTexts.length > 0 ? tryRead(() => call.getScope().getReceiver?.()) : undefined);
  if (typeof receiver === 'object' && receiver !== null) {
    const { x, y } = receiver as { x?: unknown; y?: unknown };
    if (typeof x === 'number' && typeof y === 'number' && !isInstrumented(Reflect.get(receiver, site.name)))
      call.oldVector = { x, y };
  }
  if (site.name === 'forEach' && Array.isArray(receiver) && typeof values[0] === 'function') {
    const callback = values[0];
    values[0] = function (this: unknown, item: unknown, index: number, array: unknown[]): void {
      reportIteration(site, array, index);
      callback.call(this, item, index, array);
      reportIteration(site, array, index + 1);
    };
  }
  for (const handle of handlers.handleCallStart) handle(call);
}

function observeCallEnd(call: ActiveCall): void {
  const vector = call.receiver as { x: number; y: number };
  if (call.oldVector)
    for (const key of ['x', 'y'] as const)
      if (!Object.is(vector[key], call.oldVector[key]))
        makeWrite(call, [vector, key, vector[key]], `${call.site.targetTexts[0]}.${key}`, call.oldVector[key]);
  for (const handle of handlers.handleCallEnd) handle(call);
}

export const hooks = {
  speculation,
  skipEffect,
  isInstrumented,
  passValue: (value: unknown): unknown => value,
  setLeft: (id: number, value: unknown): unknown => (sites[id].left = value),
  setRight: (id: number, value: unknown): unknown => (sites[id].right = value),

  setLeaf(id: number, value: unknown): unknown {
    const site = sites[id];
    speculation.operandLog?.push(site.left, site.right);
    if (shouldObserve(site)) leafLog.push({ site, left: site.left, right: site.right, value });
    return value;
  },

  startCondition(): number {
    if (leafLog.length > MAX_LEAF_LOG_LENGTH) [leafLog, lastBranchEnd] = [[], 0];
    return leafLog.length;
  },

  finishCondition(id: number, logStart: number, value: unknown, getScope: () => Scope): unknown {
    const site = sites[id];
    let evaluation: Evaluation | undefined;
    if (speculation.isSpeculating) observation.handleSpeculativeCondition?.({ site, getScope });
    else if (value) ++site.trueCount;
    if (shouldObserve(site)) {
      let leafValues = leafLog.slice(logStart);
      if (site.kind === 'branch' && !leafValues.some((leafValue) => leafValue.site.name))
        leafValues = leafLog.slice(Math.max(lastBranchEnd, logStart - MAX_EARLIER_LEAF_COUNT));
      evaluation = lastEvaluation = { site, getScope, result: Boolean(value), leafValues, writes: [] };
      if (site.kind !== 'condition') lastBranchEnd = leafLog.length;
      if (site.kind === 'loop') reportLoopTest(evaluation);
      for (const handle of handlers.handleCondition) handle(evaluation);
    }
    if (site.kind === 'branch' && !speculation.isSpeculating) branchStack.push({ site, evaluation });
    return value;
  },

  leaveBranch(id: number): void {
    if (!speculation.isSpeculating && branchStack.at(-1)?.site.id === id) branchStack.pop();
  },

  iterate(id: number, items: unknown): unknown {
    const isPlainArray = Array.isArray(items) && Object.getPrototypeOf(items) === Array.prototype;
    return isPlainArray && shouldObserve(sites[id]) ? iterateArray(sites[id], items) : items;
  },

  startWrite(id: number, getScope: () => Scope): PendingWrite | undefined {
    const site = sites[id];
    return shouldObserve(site) ? { site, getScope, oldTargets: tryRead(() => getScope().getTargets?.()) } : undefined;
  },

  finishWrite(pending: PendingWrite | undefined, value: unknown): unknown {
    if (!pending) return value;
    const { site, getScope, oldTargets } = pending;
    const writes =
      site.kind === 'assignment'
        ? (tryRead(() => getScope().getTargets?.()) ?? []).map((target, index) =>
            makeWrite(pending, target, site.targetTexts[index], oldTargets?.[index][2]),
          )
        : [makeWrite(pending, [null, site.name, value], site.kind === 'declaration' ? site.name : site.text)];
    for (const handle of handlers.handleAssignment) handle(site, value, writes);
    return value;
  },

  startCall(id: number, values: unknown[], getScope: () => Scope): unknown[] {
    const site = sites[id];
    const call: ActiveCall = {
      site,
      getScope,
      values,
      isObserved: shouldObserve(site),
      receiver: undefined,
      oldVector: undefined,
    };
    speculation.operandLog?.push(...values);
    if (call.isObserved) observeCallStart(call);
    callStack.push(call);
    return values;
  },

  /** A caught exception leaves inner calls on the stack, and a skipped call is not on it. */
  finishCall(id: number, value: unknown): unknown {
    let index = callStack.length - 1;
    while (index >= 0 && callStack[index].site.id !== id) --index;
    if (index < 0) return value;
    const call = callStack[index];
    while (callStack.length > index) callStack.pop();
    if (call.isObserved) observeCallEnd(call);
    return value;
  },

  countTrueResults: (id: number): number => sites[id].trueCount,
};

export function resetHooks(): void {
  callStack.length = branchStack.length = leafLog.length = lastBranchEnd = 0;
  for (const site of sites) site.count = site.trueCount = 0;
}
