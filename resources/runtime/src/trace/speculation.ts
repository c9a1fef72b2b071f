/** Runs the sketch's code without its side effects, which instrumented code skips while `isSpeculating` is set. */

/** Marks the source of each instrumented function that runs to its end when called. */
export const FUNCTION_MARKER = '/*instrumented*/';

export const PURE_FUNCTION_NAMES = new Set(
  `abs acos asin atan atan2 ceil constrain cos degrees dist floor hypot int lerp mag magSq map max min norm pow radians
  round sign sin sq sqrt tan trunc createVector Vector copy dot heading textWidth at every filter find findIndex forEach
  includes indexOf slice some collidePointCircle collidePointEllipse collidePointRect`.split(/\s+/),
);

/** Skipping a loop's update would make it endless. */
const MAX_SKIPPED_COUNT = 1000;

export const speculation = {
  isSpeculating: false,
  skippedCount: 0,
  /** If set, receives the operands of each comparison and the arguments of each call. */
  operandLog: undefined as unknown[] | undefined,
};

const markedFunctions = new WeakMap<object, boolean>();

/** Returns true, for the caller to skip an effect. */
export function skipEffect(): boolean {
  if (++speculation.skippedCount > MAX_SKIPPED_COUNT) throw new RangeError('Too many skipped effects');
  return true;
}

export function isInstrumented(value: unknown): boolean {
  if (typeof value !== 'function') return false;
  if (!markedFunctions.has(value)) {
    const source = Function.prototype.toString.call(value);
    markedFunctions.set(value, source.includes(FUNCTION_MARKER) && !/^(async|class)\b/.test(source));
  }
  return markedFunctions.get(value)!;
}

/** Returns `undefined` if `evaluate` throws or had an effect to skip, since its result would be wrong. */
export function speculate<Value>(evaluate: () => Value): Value | undefined {
  const { isSpeculating, skippedCount } = speculation;
  speculation.isSpeculating = true;
  speculation.skippedCount = 0;
  try {
    const value = evaluate();
    return speculation.skippedCount === 0 ? value : undefined;
  } catch {
    return undefined;
  } finally {
    speculation.isSpeculating = isSpeculating;
    speculation.skippedCount = skippedCount;
  }
}
