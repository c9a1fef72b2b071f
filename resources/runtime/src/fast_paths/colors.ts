/** `fill()` and `stroke()` of p5.js 1.x, without the `p5.Color` that each call would make and format. */
import { cacheColor } from '../canvas/css.ts';
import type { P5Class } from '../p5_library.ts';
import { replaceMethod } from './replace_method.ts';

interface Renderer {
  _pInst: {
    _colorMode: string;
    _colorMaxes: { rgb: number[] };
    _addAccsOutput(): boolean;
    color(text: string): { toString(): string };
  };
  _setFill(style: string): void;
  _setStroke(style: string): void;
}

const MAX_CACHE_SIZE = 10_000;
/** Has the last opacity used with each 0xRRGGBB. */
const stylesByRgb = new Map<number, { alpha: number; style: string }>();
const stylesByText = new Map<string, string>();

function clampFraction(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** The arguments are fractions, of which NaN gives no result. */
function formatRgba(
  redFraction: number,
  greenFraction: number,
  blueFraction: number,
  opacity: number,
): string | undefined {
  const red = Math.round(clampFraction(redFraction) * 255);
  const green = Math.round(clampFraction(greenFraction) * 255);
  const blue = Math.round(clampFraction(blueFraction) * 255);
  const alpha = clampFraction(opacity);
  if (Number.isNaN(red + green + blue + alpha)) return undefined;
  const rgb = (red << 16) | (green << 8) | blue;
  const entry = stylesByRgb.get(rgb);
  if (entry?.alpha === alpha) return entry.style;
  const style = `rgba(${red},${green},${blue},${alpha})`;
  if (stylesByRgb.size >= MAX_CACHE_SIZE) stylesByRgb.clear();
  stylesByRgb.set(rgb, { alpha, style });
  cacheColor(style, red, green, blue, alpha);
  return style;
}

function formatNamedColor(instance: Renderer['_pInst'], text: string): string {
  if (stylesByText.size >= MAX_CACHE_SIZE) stylesByText.clear();
  return stylesByText.get(text) ?? stylesByText.set(text, instance.color(text).toString()).get(text)!;
}

/** Returns nothing for arguments or a mode that need the original. */
function formatStyle({ _pInst: instance }: Renderer, values: unknown[]): string | undefined {
  if (instance._colorMode !== 'rgb' || instance._addAccsOutput()) return undefined;
  const first = values[0];
  if (typeof first === 'string' && values.length === 1) return formatNamedColor(instance, first);
  if (typeof first !== 'number') return undefined;
  const maxes = instance._colorMaxes.rgb;
  const alpha = values[values.length < 3 ? 1 : 3];
  const opacity = typeof alpha === 'number' ? alpha / maxes[3] : 1;
  if (values.length < 3) return formatRgba(first / maxes[2], first / maxes[2], first / maxes[2], opacity);
  return formatRgba(first / maxes[0], (values[1] as number) / maxes[1], (values[2] as number) / maxes[2], opacity);
}

export function installFastColors(p5: P5Class): void {
  const { prototype } = p5.Renderer2D as { prototype: Renderer };
  replaceMethod(
    prototype,
    'fill',
    (original) =>
      function (...values) {
        const style = formatStyle(this, values);
        return style === undefined ? original.apply(this, values) : this._setFill(style);
      },
  );
  replaceMethod(
    prototype,
    'stroke',
    (original) =>
      function (...values) {
        const style = formatStyle(this, values);
        return style === undefined ? original.apply(this, values) : this._setStroke(style);
      },
  );
}
