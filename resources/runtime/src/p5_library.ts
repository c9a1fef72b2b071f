/** Loads the real p5.js, and observes its first instance through its public hooks. */
import { installFastColors } from './fast_paths/colors.ts';
import { installFastVectors } from './fast_paths/vectors.ts';
import { callHost, native } from './host.ts';

type Hook = (this: unknown) => void;

export interface P5Instance {
  canvas?: HTMLCanvasElement;
  _setupDone: boolean;
  _isGlobal: boolean;
  isLooping(): boolean;
}

export interface P5Class extends Record<string, unknown> {
  prototype: Record<string, unknown> & { registerMethod(name: string, hook: Hook): void };
  instance: P5Instance;
  Graphics: { prototype: Record<string, unknown> };
  registerAddon?(addon: (p5: unknown, prototype: unknown, hooks: Record<string, Hook>) => void): void;
}

export const p5State: { p5?: P5Class; instance?: P5Instance } = {};

/** Selects the CPU implementation of `filter()`. By default, p5.js uses WebGL for it even on a 2D canvas. */
function disableWebGlFilters(prototype: Record<string, unknown>): void {
  const { filter } = prototype as { filter?: (...values: unknown[]) => unknown };
  if (!filter) return;
  prototype.filter = function (...values: unknown[]) {
    return filter.call(this, ...values, false);
  };
}

export function loadP5(version: number, beforeDraw: () => void, afterDraw: () => void): void {
  native.evaluateScript(callHost('readP5', { version }).text, 'p5.js', 1);
  const p5 = (p5State.p5 = Reflect.get(globalThis, 'p5') as P5Class);
  for (const { prototype } of [p5, p5.Graphics]) disableWebGlFilters(prototype);
  const makeHook = (callback?: () => void): Hook =>
    function () {
      // In global mode, p5.js 1.x calls a hook on `window`.
      const receiver = this === globalThis ? p5.instance : (this as P5Instance);
      p5State.instance ??= receiver;
      if (receiver === p5State.instance) callback?.();
    };
  if (p5.registerAddon) {
    const hooks = { presetup: makeHook(), predraw: makeHook(beforeDraw), postdraw: makeHook(afterDraw) };
    p5.registerAddon((_p5, _prototype, lifecycleHooks) => Object.assign(lifecycleHooks, hooks));
  } else {
    installFastColors(p5);
    installFastVectors(p5);
    p5.prototype.registerMethod('init', makeHook());
    p5.prototype.registerMethod('pre', makeHook(beforeDraw));
    p5.prototype.registerMethod('post', makeHook(afterDraw));
  }
}

/** Whether `instance` goes on calling a `draw` function. */
export function isLooping(instance: P5Instance): boolean {
  return instance.isLooping() && typeof Reflect.get(instance._isGlobal ? globalThis : instance, 'draw') === 'function';
}
