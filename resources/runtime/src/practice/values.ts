/** Converts an answer's arguments and results. The other side is core/practice/value_codec.cpp. */
import { formatValue } from '../diagnostics.ts';
import { isP5Instance } from '../variables.ts';

const MAX_ITEM_COUNT = 1000;
const MAX_TEXT_LENGTH = 1000;
const MAX_DEPTH = 2;

type VectorFactory = (x: number, y: number) => unknown;

/** Yields the arguments of each call. A call is its argument count, and then each argument's type and components. */
export function* decodeCalls(numbers: Float64Array, createVector: VectorFactory): Generator<unknown[]> {
  let offset = 0;
  const readNumber = (): number => numbers[offset++];
  const readVector = (): unknown => createVector(readNumber(), readNumber());
  const readArray = (readItem: () => unknown): unknown[] => {
    const items = [];
    for (let count = readNumber(); count > 0; --count) items.push(readItem());
    return items;
  };
  // In the order of the alternatives of `Value`.
  const readers = [
    () => readNumber() !== 0,
    readNumber,
    readVector,
    () => readArray(readVector),
    () => readArray(readNumber),
    () => String.fromCharCode(...(readArray(readNumber) as number[])),
    () => ({ x: readNumber(), y: readNumber(), vx: readNumber(), vy: readNumber(), mass: readNumber() }),
  ];
  while (offset < numbers.length) yield readArray(() => readers[readNumber()]());
}

function findComponents(value: object): [number, number] | undefined {
  const { x, y, vx, vy } = value as Record<string, unknown>;
  if (typeof x === 'number' && typeof y === 'number') return [x, y];
  return typeof vx === 'number' && typeof vy === 'number' ? [vx, vy] : undefined;
}

/**
 * Returns `value` as JSON. `undefined` becomes null. A number that is not finite becomes `{number}`, a vector
 * `{vector}` with its index in `callArguments` if it is one of them, and anything else `{text}`.
 */
export function encodeResult(value: unknown, callArguments: unknown[], depth = 0): unknown {
  if (typeof value === 'boolean' || value === undefined) return value ?? null;
  if (typeof value === 'number') return Number.isFinite(value) ? value : { number: String(value) };
  if (typeof value === 'string') return value.slice(0, MAX_TEXT_LENGTH).toWellFormed();
  if (Array.isArray(value) && depth < MAX_DEPTH && value.length <= MAX_ITEM_COUNT)
    return Array.from(value, (item) => encodeResult(item, callArguments, depth + 1));
  const components = typeof value === 'object' && value && findComponents(value);
  if (!components) {
    const text = typeof value === 'function' ? 'function' : formatValue(value);
    return { text: text.slice(0, MAX_TEXT_LENGTH).toWellFormed() };
  }
  return {
    vector: components.map((component) => encodeResult(component, [])),
    argumentIndex: callArguments.includes(value) ? callArguments.indexOf(value) : undefined,
    hasOtherKeys: isP5Instance(value, 'Vector') ? undefined : Object.keys(value).length > 2,
  };
}
