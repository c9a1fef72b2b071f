import { failRun } from '../diagnostics.ts';
import { callHost } from '../host.ts';
import { getBitmap, ImageData, type Bitmap } from './bitmap.ts';
import { ContextState, Gradient, type Paint } from './context_state.ts';
import { displayList, drawingListeners, Operation } from './display_list.ts';
import { IDENTITY } from './matrix.ts';
import { areFinite, computeLength, Path2D, transformPathData } from './path.ts';

const OPAQUE_PAINT: Paint = { value: '#ffffff', argb: 0xffffffff };
const MAX_CACHED_METRICS = 10_000;
const metricsCache = new Map<string, object>();

/** A `CanvasRenderingContext2D` that appends to the display list. */
export class RecordingContext extends ContextState {
  readonly #bitmap: Bitmap;

  constructor(readonly canvas: HTMLCanvasElement) {
    super();
    this.#bitmap = getBitmap(canvas);
  }

  /** A function for `operands` is called once the batch is chosen. */
  #draw(operation: number, operands: readonly number[] | (() => number[]), paint: Paint): void {
    const { globalAlpha, lineWidth, transform, clips, style } = this.state;
    const { value, argb } = paint;
    const gradient = value instanceof Gradient ? { ...value, stops: [...value.stops] } : undefined;
    const color = ((Math.round((argb >>> 24) * globalAlpha) << 24) | (argb & 0xffffff)) >>> 0;
    // A path is already in the canvas's pixels, so most need at most a scaled line width.
    const isPlainStroke = transform.a === transform.d && transform.b === -transform.c && style.lineDash.length === 0;
    const isPlain = !gradient && (operation < Operation.stroke || (operation === Operation.stroke && isPlainStroke));
    const width =
      operation === Operation.stroke && isPlain ? lineWidth * computeLength(transform.a, transform.b) : lineWidth;
    this.#bitmap.invalidateCache();
    displayList.setState(this.#bitmap.canvasId, isPlain ? IDENTITY : transform, clips);
    const values = typeof operands === 'function' ? operands() : operands;
    displayList.addShape(operation, values, gradient ? { ...style, gradient } : style, color, width);
  }

  #drawPath(operation: number, pathData: readonly number[], paint: Paint): void {
    if (pathData.length === 0) return;
    this.#draw(operation, pathData, paint);
    if (!drawingListeners.current) return;
    const { lineWidth, transform } = this.state;
    const strokeWidth = operation === Operation.stroke ? lineWidth * computeLength(transform.a, transform.b) : 0;
    drawingListeners.current.addPath(this.#bitmap.canvasId, pathData, strokeWidth);
  }

  #drawText(operation: number, text: string, x: number, y: number, paint: Paint): void {
    if (!areFinite(x, y)) return;
    this.#draw(operation, () => [x, y, displayList.addText(String(text))], paint);
    if (!drawingListeners.current) return;
    const metrics = this.measureText(text) as TextMetrics;
    const { actualBoundingBoxLeft: left, actualBoundingBoxAscent: ascent } = metrics;
    this.#reportRectangle(
      x - left,
      y - ascent,
      left + metrics.actualBoundingBoxRight,
      ascent + metrics.actualBoundingBoxDescent,
    );
  }

  #reportRectangle(x: number, y: number, width: number, height: number): void {
    drawingListeners.current?.addPath(this.#bitmap.canvasId, this.#makeRectangleData(x, y, width, height), 0);
  }

  #getPathData(path?: Path2D | string): number[] {
    return path instanceof Path2D ? transformPathData(path.pathData, this.state.transform) : this.pathData;
  }

  #makeRectangleData(x: number, y: number, width: number, height: number): number[] {
    const path = new Path2D();
    path.rect(x, y, width, height);
    return this.#getPathData(path);
  }

  #coversCanvas(x: number, y: number, width: number, height: number): boolean {
    const { a, b, c, d, e, f } = this.state.transform;
    const coversAxis = (start: number, length: number, extent: number): boolean =>
      Math.min(start, start + length) <= 0 && Math.max(start, start + length) >= extent;
    // prettier-ignore
    return b === 0 && c === 0 && this.state.clips.length === 0 && areFinite(x, y, width, height) &&
      coversAxis(a * x + e, a * width, this.#bitmap.width) && coversAxis(d * y + f, d * height, this.#bitmap.height);
  }

  reset(): void {
    this.resetState();
    this.#bitmap.reset();
  }

  beginPath(): void {
    this.pathData = [];
  }

  fill(first?: Path2D | string, second?: string): void {
    const operation = (second ?? first) === 'evenodd' ? Operation.fillEvenOdd : Operation.fill;
    this.#drawPath(operation, this.#getPathData(first), this.state.fill);
  }

  stroke(path?: Path2D): void {
    this.#drawPath(Operation.stroke, this.#getPathData(path), this.state.stroke);
  }

  clip(first?: Path2D | string, second?: string): void {
    const operation = (second ?? first) === 'evenodd' ? Operation.clipEvenOdd : Operation.clip;
    this.state.clips = [...this.state.clips, { operation, pathData: [...this.#getPathData(first)] }];
  }

  isPointInPath(): never {
    return failRun('canvasFeature', 'isPointInPath()');
  }

  /** An opaque background hides all that was drawn before it, which the parent can then discard unpainted. */
  fillRect(x: number, y: number, width: number, height: number): void {
    const { fill, globalAlpha, style } = this.state;
    const isOpaque = typeof fill.value === 'string' && fill.argb >>> 24 === 255 && globalAlpha === 1;
    if (isOpaque && style.globalCompositeOperation === 'source-over' && this.#coversCanvas(x, y, width, height))
      this.#bitmap.reset();
    this.#drawPath(Operation.fill, this.#makeRectangleData(x, y, width, height), fill);
    if (drawingListeners.current && this.#coversCanvas(x, y, width, height))
      drawingListeners.current.removeShapes(this.#bitmap.canvasId);
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    this.#drawPath(Operation.stroke, this.#makeRectangleData(x, y, width, height), this.state.stroke);
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    if (this.#coversCanvas(x, y, width, height)) return this.#bitmap.reset();
    this.save();
    this.state.globalAlpha = 1;
    this.state.style = { ...this.state.style, globalCompositeOperation: 'destination-out' };
    this.#drawPath(Operation.fill, this.#makeRectangleData(x, y, width, height), OPAQUE_PAINT);
    this.restore();
  }

  fillText(text: string, x: number, y: number): void {
    this.#drawText(Operation.fillText, text, x, y, this.state.fill);
  }

  strokeText(text: string, x: number, y: number): void {
    this.#drawText(Operation.strokeText, text, x, y, this.state.stroke);
  }

  measureText(text: string): object {
    const { fontText, style } = this.state;
    const key = `${fontText}\n${style.textAlign}\n${style.textBaseline}\n${text}`;
    if (metricsCache.size >= MAX_CACHED_METRICS) metricsCache.clear();
    if (!metricsCache.has(key)) metricsCache.set(key, callHost('measureText', { style, text: String(text) }));
    return { ...metricsCache.get(key) };
  }

  drawImage(image: HTMLCanvasElement | HTMLImageElement | undefined, ...values: number[]): void {
    if (image?.localName === 'video') failRun('video');
    if (image?.localName !== 'canvas' && image?.localName !== 'img')
      throw new TypeError('drawImage() expected an image or a canvas');
    const { canvasId, width, height } = getBitmap(image);
    const rectangles = values.length >= 8 ? values : [0, 0, width, height, ...values, width, height];
    if (image === this.canvas) displayList.flush();
    if (width === 0 || !areFinite(...rectangles.slice(0, 8))) return;
    this.#draw(Operation.drawImage, () => [...rectangles.slice(0, 8), displayList.addImage(canvasId)], OPAQUE_PAINT);
    this.#reportRectangle(rectangles[4], rectangles[5], rectangles[6], rectangles[7]);
  }

  createImageData(source: ImageData | number, height = 0): ImageData {
    return typeof source === 'object' ? new ImageData(source.width, source.height) : new ImageData(+source, height);
  }

  getImageData(...values: number[]): ImageData {
    const [x, y, width, height] = values.map(Math.trunc);
    if (!areFinite(x, y, width, height) || width * height === 0)
      throw new RangeError(`getImageData() expected a rectangle that is not empty, got ${values.join(', ')}`);
    const corner = { x: Math.min(x, x + width) | 0, y: Math.min(y, y + height) | 0 };
    return this.#bitmap.readPixels({ ...corner, width: Math.abs(width), height: Math.abs(height) });
  }

  putImageData(image: ImageData, x: number, y: number, ...dirtyRectangle: number[]): void {
    const [dirtyX = 0, dirtyY = 0, dirtyWidth = image.width, dirtyHeight = image.height] = dirtyRectangle;
    const [left, top] = [Math.max(dirtyX | 0, 0), Math.max(dirtyY | 0, 0)];
    const width = Math.min((dirtyX + dirtyWidth) | 0, image.width) - left;
    const height = Math.min((dirtyY + dirtyHeight) | 0, image.height) - top;
    if (width <= 0 || height <= 0) return;
    const part = width === image.width && height === image.height ? image : new ImageData(width, height);
    for (let row = 0; part !== image && row < height; ++row) {
      const offset = 4 * ((top + row) * image.width + left);
      part.data.set(image.data.subarray(offset, offset + 4 * width), 4 * row * width);
    }
    this.#bitmap.writePixels(part, (x | 0) + left, (y | 0) + top);
  }
}
