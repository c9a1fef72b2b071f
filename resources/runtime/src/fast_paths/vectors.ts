/** The common cases of `dist()` and of the vector methods of p5.js 1.x, without their arrays and closures. */
import type { P5Class } from '../p5_library.ts';
import { replaceMethod } from './replace_method.ts';

interface Vector {
  x: number;
  y: number;
  z: number;
}

function isFiniteNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/**
 * Equals `Math.hypot()`, but can be inlined. A Newton step corrects the square root's rounding, as in C. F. Borges,
 * "An Improved Algorithm for hypot(a,b)", 2019.
 */
function computeHypotenuse(x: number, y: number): number {
  const long = Math.max(Math.abs(x), Math.abs(y));
  const short = Math.min(Math.abs(x), Math.abs(y));
  if (!(short > 1e-9 && long < 1e6)) return Math.hypot(x, y);
  const estimate = Math.sqrt(long * long + short * short);
  const isSquarish = estimate <= 2 * short;
  const excess = estimate - (isSquarish ? short : long);
  const residual = isSquarish
    ? long * (2 * excess - long) + (excess - 2 * (long - short)) * excess
    : 2 * excess * (long - 2 * short) + ((4 * excess - short) * short + excess * excess);
  return estimate - residual / (2 * estimate);
}

export function installFastVectors(p5: P5Class): void {
  const type = p5.Vector as { prototype: Vector };
  replaceMethod(
    p5.prototype,
    'dist',
    (original) =>
      function (...values) {
        if (values.length !== 4) return original.apply(this, values);
        const numbers = values as number[];
        return computeHypotenuse(numbers[2] - numbers[0], numbers[3] - numbers[1]);
      },
  );
  replaceMethod(
    type.prototype,
    'mult',
    (original) =>
      function (...values) {
        const factor = values[0];
        if (values.length !== 1 || !isFiniteNumber(factor)) return original.apply(this, values);
        this.x *= factor;
        this.y *= factor;
        this.z *= factor;
        return this;
      },
  );
  replaceMethod(
    type.prototype,
    'div',
    (original) =>
      function (...values) {
        const divisor = values[0];
        if (values.length !== 1 || !isFiniteNumber(divisor) || divisor === 0) return original.apply(this, values);
        this.x /= divisor;
        this.y /= divisor;
        this.z /= divisor;
        return this;
      },
  );
  replaceMethod(
    type.prototype,
    'dist',
    (original) =>
      function (other) {
        if (other?.constructor !== type || this.constructor !== type) return original.call(this, other);
        const x = ((other as Vector).x || 0) - (this.x || 0);
        const y = ((other as Vector).y || 0) - (this.y || 0);
        const z = ((other as Vector).z || 0) - (this.z || 0);
        return Math.sqrt(x * x + y * y + z * z);
      },
  );
}
