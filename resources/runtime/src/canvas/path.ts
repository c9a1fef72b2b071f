import { failRun } from '../diagnostics.ts';
import { IDENTITY, Matrix, type Affine } from './matrix.ts';

/** In the order of `PathVerb` in display_list.h. An ellipse has its center, and the ends of two conjugate semi-axes. */
export const Verb = { move: 0, line: 1, cubic: 2, close: 3, ellipse: 4 } as const;

const POINT_COUNTS = [1, 1, 3, 0, 3];
const FULL_TURN = 2 * Math.PI;

/** Returns a copy of `data`, a list of verbs and their coordinates, with `transform` applied. */
export function transformPathData(data: readonly number[], { a, b, c, d, e, f }: Affine): number[] {
  const result = data.slice();
  for (let index = 0; index < data.length;)
    for (let pointCount = POINT_COUNTS[data[index++]]; pointCount > 0; --pointCount, index += 2) {
      result[index] = a * data[index] + c * data[index + 1] + e;
      result[index + 1] = b * data[index] + d * data[index + 1] + f;
    }
  return result;
}

/** Several times as fast as `Math.hypot()`, whose guard against overflow pixels do not need. */
export function computeLength(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** `index` is that of one coordinate of an ellipse's center. */
function computeSemiExtent(data: readonly number[], index: number): number {
  return computeLength(data[index + 2] - data[index], data[index + 4] - data[index]);
}

/** A curve counts by its control points. */
export function computePathBounds(data: readonly number[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let index = 0; index < data.length;) {
    const isEllipse = data[index] === Verb.ellipse;
    const end = index + 1 + 2 * POINT_COUNTS[data[index]];
    for (++index; index < end; index = isEllipse ? end : index + 2) {
      const radiusX = isEllipse ? computeSemiExtent(data, index) : 0;
      const radiusY = isEllipse ? computeSemiExtent(data, index + 1) : 0;
      bounds.left = Math.min(bounds.left, data[index] - radiusX);
      bounds.right = Math.max(bounds.right, data[index] + radiusX);
      bounds.top = Math.min(bounds.top, data[index + 1] - radiusY);
      bounds.bottom = Math.max(bounds.bottom, data[index + 1] + radiusY);
    }
  }
  return bounds;
}

function computeSweep(startAngle: number, endAngle: number, isCounterclockwise: boolean): number {
  const direction = isCounterclockwise ? -1 : 1;
  const sweep = (endAngle - startAngle) * direction;
  return direction * (sweep >= 0 ? Math.min(sweep, FULL_TURN) : FULL_TURN + (sweep % FULL_TURN));
}

/**
 * The path methods that `Path2D` and the 2D context share. Every curve is stored as cubic Béziers, after the transform
 * that applied when it was added. A call with an argument that is not finite does nothing, as in a browser.
 */
export abstract class PathBuilder {
  pathData: number[] = [];
  #startX = 0;
  #startY = 0;
  #currentX = 0;
  #currentY = 0;

  protected abstract getPathTransform(): Matrix;

  #addPoint(x: number, y: number): void {
    const { a, b, c, d, e, f } = this.getPathTransform();
    this.pathData.push((this.#currentX = a * x + c * y + e), (this.#currentY = b * x + d * y + f));
  }

  /** Returns the last point in user space. An empty path first moves to (`x`, `y`). */
  #ensureCurrentPoint(x: number, y: number): { x: number; y: number } {
    if (this.pathData.length === 0) this.moveTo(x, y);
    return this.getPathTransform().inverse().transformPoint({ x: this.#currentX, y: this.#currentY });
  }

  /** Whether the path is a move, and at most a line of no length. */
  #isSinglePoint(): boolean {
    const distance = computeLength(this.#currentX - this.#startX, this.#currentY - this.#startY);
    return (
      this.pathData.length === 3 || (this.pathData.length === 6 && this.pathData[3] === Verb.line && distance < 1e-6)
    );
  }

  moveTo(x: number, y: number): void {
    if (!areFinite(x, y)) return;
    this.pathData.push(Verb.move);
    this.#addPoint(x, y);
    this.#startX = this.#currentX;
    this.#startY = this.#currentY;
  }

  lineTo(x: number, y: number): void {
    if (this.pathData.length === 0) return this.moveTo(x, y);
    if (!areFinite(x, y)) return;
    this.pathData.push(Verb.line);
    this.#addPoint(x, y);
  }

  closePath(): void {
    if (this.pathData.length > 0) this.pathData.push(Verb.close);
    this.#currentX = this.#startX;
    this.#currentY = this.#startY;
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    if (!areFinite(x1, y1, x2, y2, x, y)) return;
    if (this.pathData.length === 0) this.moveTo(x1, y1);
    this.pathData.push(Verb.cubic);
    this.#addPoint(x1, y1);
    this.#addPoint(x2, y2);
    this.#addPoint(x, y);
  }

  quadraticCurveTo(x1: number, y1: number, x: number, y: number): void {
    const start = this.#ensureCurrentPoint(x1, y1);
    this.bezierCurveTo((start.x + 2 * x1) / 3, (start.y + 2 * y1) / 3, (+x + 2 * x1) / 3, (+y + 2 * y1) / 3, x, y);
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (!areFinite(x, y, width, height)) return;
    this.moveTo(x, y);
    this.lineTo(+x + +width, y);
    this.lineTo(+x + +width, +y + +height);
    this.lineTo(x, +y + +height);
    this.closePath();
  }

  roundRect(x: number, y: number, width: number, height: number, radii: number | number[] = 0): void {
    const [first, second = first, third = first, fourth = second] = [radii].flat().map(Number);
    if (!areFinite(x, y, width, height, first, second, third, fourth)) return;
    const horizontalFit = Math.abs(width) / Math.max(first + second, third + fourth);
    const verticalFit = Math.abs(height) / Math.max(first + fourth, second + third);
    const scale = Math.min(1, horizontalFit || 0, verticalFit || 0);
    const [right, bottom] = [+x + +width, +y + +height];
    this.moveTo(+x + Math.sign(width) * first * scale, y);
    this.arcTo(right, y, right, bottom, second * scale);
    this.arcTo(right, bottom, x, bottom, third * scale);
    this.arcTo(x, bottom, x, y, fourth * scale);
    this.arcTo(x, y, right, y, first * scale);
    this.closePath();
  }

  arc(x: number, y: number, radius: number, startAngle: number, endAngle: number, isCounterclockwise = false): void {
    this.ellipse(x, y, radius, radius, 0, startAngle, endAngle, isCounterclockwise);
  }

  // prettier-ignore
  ellipse(x: number, y: number, radiusX: number, radiusY: number, rotation: number, startAngle: number,
          endAngle: number, isCounterclockwise = false): void {
    if (!areFinite(x, y, radiusX, radiusY, rotation, startAngle, endAngle)) return;
    if (radiusX < 0 || radiusY < 0) throw new RangeError(`The radius ${Math.min(radiusX, radiusY)} is negative`);
    const sweep = computeSweep(startAngle, endAngle, isCounterclockwise);
    const a = radiusX * Math.cos(rotation), b = radiusX * Math.sin(rotation);
    const c = -radiusY * Math.sin(rotation), d = radiusY * Math.cos(rotation);
    let cosine = Math.cos(startAngle), sine = Math.sin(startAngle);
    const startX = +x + a * cosine + c * sine, startY = +y + b * cosine + d * sine;
    this.lineTo(startX, startY);
    if (Math.abs(sweep) === FULL_TURN && this.#isSinglePoint()) {
      const direction = Math.sign(sweep);
      this.pathData = [Verb.ellipse];
      this.#addPoint(+x, +y);
      this.#addPoint(+x + direction * (c * cosine - a * sine), +y + direction * (d * cosine - b * sine));
      return this.#addPoint(startX, startY);
    }
    const segmentCount = Math.ceil(Math.abs(sweep) / (Math.PI / 2) - 1e-9);
    const handleLength = (4 / 3) * Math.tan(sweep / segmentCount / 4);
    const addUnitPoint = (u: number, v: number): void => this.#addPoint(+x + a * u + c * v, +y + b * u + d * v);
    for (let segment = 1; segment <= segmentCount; ++segment) {
      this.pathData.push(Verb.cubic);
      addUnitPoint(cosine - handleLength * sine, sine + handleLength * cosine);
      const angle = +startAngle + (sweep * segment) / segmentCount;
      cosine = Math.cos(angle);
      sine = Math.sin(angle);
      addUnitPoint(cosine + handleLength * sine, sine - handleLength * cosine);
      addUnitPoint(cosine, sine);
    }
  }

  /** Rounds the corner at (`x1`, `y1`) on the way to (`x2`, `y2`). */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    if (!areFinite(x1, y1, x2, y2, radius)) return;
    const start = this.#ensureCurrentPoint(x1, y1);
    const incomingAngle = Math.atan2(y1 - start.y, x1 - start.x);
    const cross = (x1 - start.x) * (y2 - y1) - (y1 - start.y) * (x2 - x1);
    if (Math.abs(cross) < 1e-9 || radius === 0) return this.lineTo(x1, y1);
    const turn = Math.atan2(cross, (x1 - start.x) * (x2 - x1) + (y1 - start.y) * (y2 - y1));
    const tangentLength = radius * Math.tan(Math.abs(turn) / 2);
    const startAngle = incomingAngle - (Math.sign(turn) * Math.PI) / 2;
    const centerX = x1 - tangentLength * Math.cos(incomingAngle) - radius * Math.cos(startAngle);
    const centerY = y1 - tangentLength * Math.sin(incomingAngle) - radius * Math.sin(startAngle);
    this.arc(centerX, centerY, radius, startAngle, startAngle + turn, turn < 0);
  }
}

/** Like a browser, this accepts a string that holds a number. */
export function areFinite(...values: number[]): boolean {
  let product = 0;
  for (let index = 0; index < values.length; ++index) product *= values[index];
  return product === 0;
}

export class Path2D extends PathBuilder {
  constructor(source?: Path2D | string) {
    super();
    if (typeof source === 'string') failRun('canvasFeature', 'Path2D(string)');
    if (source) this.addPath(source);
  }

  protected getPathTransform(): Matrix {
    return IDENTITY;
  }

  addPath(path: Path2D, transform?: Affine): void {
    for (const value of transformPathData(path.pathData, Matrix.fromMatrix(transform))) this.pathData.push(value);
  }
}
