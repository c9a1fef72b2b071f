import { rgb } from 'culori';
import type { Font } from '../host.ts';

const MAX_CACHE_SIZE = 10_000;
const PIXELS_PER_UNIT: Record<string, number> = { px: 1, pt: 4 / 3, em: 10, rem: 16 };
const colorCache = new Map<string, number>();

function toByte(value: number): number {
  return Math.round(Math.min(Math.max(value || 0, 0), 255));
}

/** Returns the value of `text` as 0xAARRGGBB, and spares `parseColor()` its parsing. `alpha` is from 0 to 1. */
export function cacheColor(text: string, red: number, green: number, blue: number, alpha: number): number {
  const argb = ((toByte(alpha * 255) << 24) | (toByte(red) << 16) | (toByte(green) << 8) | toByte(blue)) >>> 0;
  if (colorCache.size >= MAX_CACHE_SIZE) colorCache.clear();
  colorCache.set(text, argb);
  return argb;
}

/** Returns a CSS color as 0xAARRGGBB, or `undefined` if `text` is invalid. */
export function parseColor(text: string): number | undefined {
  const argb = colorCache.get(text);
  if (argb !== undefined) return argb;
  const color = rgb(text.trim().toLowerCase());
  return color && cacheColor(text, color.r * 255, color.g * 255, color.b * 255, color.alpha ?? 1);
}

/** Parses the CSS `font` shorthand. Returns `undefined` if `text` is invalid. */
export function parseFont(text: string): Font | undefined {
  const [, modifiers, size, unit, families] = /^(.*?)([\d.]+)(px|pt|r?em)(?:\s*\/\s*\S+)?\s+(.+)$/i.exec(text) ?? [];
  if (!families || /-$/.test(modifiers)) return undefined;
  return {
    families: families.split(',').map((family) => family.trim().replaceAll(/["']/g, '')),
    size: parseFloat(size) * PIXELS_PER_UNIT[unit.toLowerCase()],
    weight: /bold/i.test(modifiers) ? 700 : Number(/\b[1-9]00\b/.exec(modifiers) ?? 400),
    isItalic: /italic|oblique/i.test(modifiers),
  };
}
