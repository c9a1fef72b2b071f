import { Event } from 'linkedom';
import { defineGlobals, doNothing } from './globals.ts';
import { callHost, SKETCH_ORIGIN, type Diagnostic } from './host.ts';

const MAX_LOG_LENGTH = 10_000;
const MAX_LOGS_PER_FRAME = 10_000;
const reportedWarnings = new Set<string>();
let logCount = 0;
/** The first file that this frame could not load. */
let loadFailure: Diagnostic | undefined;

/** The URLs of the page's scripts from other hosts that have no local copy. */
export const missingLibraries: string[] = [];

export const diagnosticOptions = {
  /** If set, receives what the sketch prints instead of the parent. */
  handleLog: undefined as ((values: unknown[]) => void) | undefined,
  /** Makes `failRun()` throw. */
  areFailuresCatchable: false,
};

export function resetFrameDiagnostics(): void {
  logCount = 0;
  loadFailure = undefined;
}

/** Reports each distinct warning once. */
export function reportWarning(code: string, detail = ''): void {
  if (reportedWarnings.has(code + detail)) return;
  reportedWarnings.add(code + detail);
  callHost('warn', { code, detail });
}

export function reportLoadFailure(code: string, url: string): void {
  loadFailure ??= { code, detail: url, stack: new Error().stack };
  reportWarning(code, url);
}

/** Ends the run if a file could not be loaded, since p5.js then hangs or throws without naming it. */
export function failIfLoadFailed(): void {
  if (loadFailure) callHost('fail', loadFailure);
}

/** Ends the run. Unlike an exception, this cannot be caught by the sketch. */
export function failRun(code: string, detail = '', stack = new Error().stack): never {
  if (diagnosticOptions.areFailuresCatchable) throw new Error(`Unsupported: ${code} ${detail}`);
  return callHost('fail', { code, detail, stack });
}

export function getStack(exception: unknown): string {
  // A syntax error has its position only in `sourceURL` and `line`.
  const { sourceURL, line, stack } = Object(exception) as { sourceURL?: string; line?: number; stack?: string };
  return `${sourceURL}:${line}\n${stack}`;
}

/** Returns the name that `exception` reports as not defined, if any. */
export function findUndefinedName(exception: unknown): string | undefined {
  return /^ReferenceError: Can't find variable: (.+)/.exec(formatValue(exception))?.[1];
}

export function failWithException(exception: unknown): never {
  const stack = getStack(exception);
  const name = findUndefinedName(exception)?.toLowerCase();
  const library = missingLibraries.find((url) => url.toLowerCase().split('/').pop()!.split(/\W/)[0] === name);
  if (library) callHost('fail', { code: 'missingLibrary', detail: library, stack });
  if (!stack.includes(SKETCH_ORIGIN)) failIfLoadFailed();
  return callHost('fail', { code: 'exception', detail: formatValue(exception), stack });
}

export function formatValue(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  if (value instanceof Event) return `[${value.type} event]`;
  try {
    return JSON.stringify(value, (key, item: unknown) => (key.startsWith('_') ? undefined : item));
  } catch {
    return Object.prototype.toString.call(value); // It has a cycle.
  }
}

function logValues(...values: unknown[]): void {
  if (diagnosticOptions.handleLog) return diagnosticOptions.handleLog(values);
  if (++logCount > MAX_LOGS_PER_FRAME) return reportWarning('logLimit', String(MAX_LOGS_PER_FRAME));
  callHost('log', { text: values.map(formatValue).join(' ').slice(0, MAX_LOG_LENGTH) });
}

export function installConsole(): void {
  // JavaScriptCore's own console has every method, and prints nothing.
  for (const name of ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir'] as const) console[name] = logValues;
  defineGlobals({ alert: logValues, print: doNothing, confirm: () => false, prompt: () => null });
}
