/** Batches drawing commands in the layout that `parseDisplayList()` reads. */
import { failRun } from '../diagnostics.ts';
import { configuration, postDrawing, type Font } from '../host.ts';
import { IDENTITY, type Matrix } from './matrix.ts';

/** In the order of `DrawOperation` in display_list.h. */
// prettier-ignore
export const Operation = {
  setTransform: 0, resetClip: 1, clip: 2, clipEvenOdd: 3, fill: 4, fillEvenOdd: 5, stroke: 6, fillText: 7,
  strokeText: 8, drawImage: 9,
} as const;

export interface Clip {
  readonly operation: number;
  readonly pathData: readonly number[];
}

/** The part of a context's state that seldom changes, and that commands therefore share. */
export interface Style {
  readonly lineCap: string;
  readonly lineJoin: string;
  readonly miterLimit: number;
  readonly lineDash: readonly number[];
  readonly lineDashOffset: number;
  readonly globalCompositeOperation: string;
  readonly imageSmoothingEnabled: boolean;
  readonly font: Font;
  readonly textAlign: string;
  readonly textBaseline: string;
  readonly gradient?: object;
}

export const DEFAULT_STYLE: Style = {
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  lineDash: [],
  lineDashOffset: 0,
  globalCompositeOperation: 'source-over',
  imageSmoothingEnabled: true,
  font: { families: ['sans-serif'], size: 10, weight: 400, isItalic: false },
  textAlign: 'start',
  textBaseline: 'alphabetic',
};

/** Paths are in the canvas's pixels. */
interface DrawingListener {
  /** A fill has a `lineWidth` of 0. */
  addPath(canvasId: number, pathData: readonly number[], lineWidth: number): void;
  removeShapes(canvasId: number): void;
  /** The context's path or transform is changing. */
  noteContextCall(): void;
}

/** Only an instrumented run has one. */
export const drawingListeners: { current?: DrawingListener } = {};

const HEADER_LENGTH = 6;
const BATCH_LENGTH = 1 << 17;

/** A batch draws on one canvas, and depends on no state of an earlier batch. */
class DisplayList {
  #canvasId = 0;
  #resetSize: number[] | undefined;
  #values = new Float32Array(BATCH_LENGTH);
  #length = 0;
  #styleIndices = new Map<Style, number>();
  #texts: string[] = [];
  #imageIds: number[] = [];
  #transform = IDENTITY;
  #clips: readonly Clip[] = [];
  /** The offset and the length of the last command's path, if that was a fill. */
  #filledPath = { offset: 0, length: -1 };
  #shapeCount = 0;
  #keepsHiddenCommands = false;
  /** Counts each value of a command, each reset and each write of pixels, as `DrawingLog` does. */
  progress = 0;

  #selectCanvas(canvasId: number): void {
    if (canvasId !== this.#canvasId || this.#length > BATCH_LENGTH) this.flush();
    this.#canvasId = canvasId;
  }

  #clearCommands(): void {
    this.#length = this.#texts.length = this.#imageIds.length = 0;
    this.#styleIndices.clear();
    this.#transform = IDENTITY;
    this.#clips = [];
    this.#filledPath.length = -1;
  }

  #addCommand(operation: number, operands: readonly number[], style = DEFAULT_STYLE, color = 0, lineWidth = 0): void {
    let index = this.#length;
    this.#length += HEADER_LENGTH + operands.length;
    this.progress += HEADER_LENGTH + operands.length;
    if (this.#length > this.#values.length)
      this.#values = new Float32Array(this.#values.buffer.transfer(8 * this.#length));
    const styleIndex = this.#styleIndices.get(style) ?? this.#styleIndices.size;
    if (styleIndex === this.#styleIndices.size) this.#styleIndices.set(style, styleIndex);
    const values = this.#values;
    values[index++] = operation;
    values[index++] = styleIndex;
    values[index++] = color >>> 16;
    values[index++] = color & 0xffff;
    values[index++] = lineWidth;
    values[index++] = operands.length;
    const isFill = operation === Operation.fill || operation === Operation.fillEvenOdd;
    this.#filledPath.offset = index;
    this.#filledPath.length = isFill ? operands.length : -1;
    for (let offset = 0; offset < operands.length; ++offset) values[index + offset] = operands[offset];
  }

  #isFilledPath(operands: readonly number[]): boolean {
    const { offset, length } = this.#filledPath;
    if (length !== operands.length) return false;
    for (let index = 0; index < length; ++index)
      if (Math.fround(operands[index]) !== this.#values[offset + index]) return false;
    return true;
  }

  /** Makes every pixel of the canvas transparent. */
  resetCanvas(canvasId: number, width: number, height: number): void {
    if (this.#keepsHiddenCommands) this.flush();
    this.#selectCanvas(canvasId);
    this.#clearCommands();
    ++this.progress;
    drawingListeners.current?.removeShapes(canvasId);
    this.#resetSize = [width, height];
  }

  /** Must precede each `addShape()`. */
  setState(canvasId: number, transform: Matrix, clips: readonly Clip[]): void {
    this.#selectCanvas(canvasId);
    if (clips !== this.#clips && clips.length + this.#clips.length > 0) {
      this.#addCommand(Operation.resetClip, []);
      for (const { operation, pathData } of (this.#clips = clips)) this.#addCommand(operation, pathData);
    }
    if (transform !== this.#transform) {
      const { a, b, c, d, e, f } = (this.#transform = transform);
      this.#addCommand(Operation.setTransform, [a, b, c, d, e, f]);
    }
  }

  /** The outline of the path just filled is stored without operands, and is the same shape. */
  addShape(operation: number, operands: readonly number[], style: Style, color: number, lineWidth: number): void {
    const isOutline = operation === Operation.stroke && this.#isFilledPath(operands);
    const { maxShapeCount } = configuration;
    if (!isOutline && ++this.#shapeCount > maxShapeCount) failRun('shapeLimit', String(maxShapeCount));
    this.#addCommand(operation, isOutline ? [] : operands, style, color, lineWidth);
  }

  /** These return the operand for their argument. */
  addText(text: string): number {
    return this.#texts.push(text) - 1;
  }

  addImage(canvasId: number): number {
    const index = this.#imageIds.indexOf(canvasId);
    return index >= 0 ? index : this.#imageIds.push(canvasId) - 1;
  }

  flush(): void {
    if (this.#length === 0 && !this.#resetSize) return;
    const tables = { styles: [...this.#styleIndices.keys()], texts: this.#texts, imageIds: this.#imageIds };
    const header = { canvasId: this.#canvasId, resetSize: this.#resetSize, ...tables };
    postDrawing(header, this.#values.subarray(0, this.#length));
    this.#clearCommands();
    this.#resetSize = undefined;
  }

  /** If `isTraced`, commands are sent even though a later reset hides them. */
  restartProgress(isTraced: boolean): void {
    this.progress = 0;
    this.#keepsHiddenCommands = isTraced;
  }

  finishFrame(): void {
    this.flush();
    this.#shapeCount = 0;
  }
}

export const displayList = new DisplayList();
