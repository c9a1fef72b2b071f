/** What instrumented code reports, and the positions in the source that it comes from. */

/** A condition's operators. A number is an index into `Site.leaves`. */
export type Logic = number | ['!', Logic] | ['&&' | '||', Logic, Logic];

export interface Site {
  readonly id: number;
  /** A *branch* is the test of an `if`. A *leaf* is an operand of a condition's logical operators. */
  readonly kind: 'branch' | 'loop' | 'condition' | 'leaf' | 'assignment' | 'declaration' | 'unusedValue' | 'call';
  readonly url: string;
  readonly line: number;
  /** The source as written, and its offset in the script. */
  readonly text: string;
  readonly offset: number;
  /** A call's function, a declaration's variable, or the operator of an assignment or a comparison. */
  name: string;
  /** The source of each item of `Scope.getReads()` and `Scope.getTargets()`. */
  readTexts: string[];
  targetTexts: string[];
  leaves: Site[];
  logic: Logic;
  /** The branch around a call, or the condition that selects an assignment's value. */
  guard?: Site;
  /** The branch that is all that this one contains. */
  nestedSite?: Site;
  isStatement: boolean;
  /** A leaf's last operands. */
  left?: unknown;
  right?: unknown;
  /** These count the present frame's evaluations. */
  count: number;
  trueCount: number;
}

/** An object (null for a variable), a key, and the value there. */
export type Reference = [object | null, PropertyKey, unknown];

/** Closures over the scope of a site. Any of them may throw. */
export interface Scope {
  /** Has the objects on the path of each reference, outermost first: `balls` and `balls[i]` for `balls[i].x`. */
  getObjectPaths?(): unknown[][];
  getReads?(): Reference[];
  getTargets?(): Reference[];
  getReceiver?(): unknown;
  // These run the sketch's code, so they need `speculate()`.
  /** Has the operands of each leaf, also of nested sites, with no short circuit. */
  evaluateLeaves?(): unknown[][];
  /** Present if the arguments name the pointer. */
  evaluateArguments?(): unknown[];
  /** Present if the condition may depend on the pointer. `values` replace the arguments of its function. */
  evaluateCondition?(values?: unknown[]): unknown;
}

export interface Occurrence {
  readonly site: Site;
  readonly getScope: () => Scope;
}

export interface Call extends Occurrence {
  readonly values: unknown[];
  /** Set if the call is observed. */
  receiver?: unknown;
}

export interface LeafValue {
  readonly site: Site;
  readonly left: unknown;
  readonly right: unknown;
  readonly value: unknown;
}

export interface Evaluation extends Occurrence {
  readonly result: boolean;
  /** Includes those of the functions that the condition calls, or else of the booleans computed just before it. */
  readonly leafValues: LeafValue[];
  /** Those for which this is the innermost branch. */
  readonly writes: Write[];
}

export interface Write extends Occurrence {
  readonly object: object | null;
  readonly key: PropertyKey;
  readonly text: string;
  readonly oldValue: unknown;
  readonly newValue: unknown;
  readonly guard?: Evaluation;
}

export interface Observer {
  handleCondition?(evaluation: Evaluation): void;
  /** Follows the `handleWrite()` of each target. */
  handleAssignment?(site: Site, value: unknown, writes: Write[]): void;
  /** Also called for each component of a vector that a method changes. */
  handleWrite?(write: Write): void;
  handleCallStart?(call: Call): void;
  handleCallEnd?(call: Call): void;
  /** A loop is about to visit `array[index]`, or to end there. */
  handleIteration?(site: Site, array: unknown[], index: number): void;
  handleFrameEnd?(): void;
  handleRunEnd?(): void;
}

export const sites: Site[] = [];

export function addSite(kind: Site['kind'], url: string, line: number, text: string, offset: number): Site {
  // prettier-ignore
  const site: Site = {
    id: sites.length, kind, url, line, text, offset, name: '', readTexts: [], targetTexts: [], leaves: [], logic: 0,
    guard: undefined, nestedSite: undefined, isStatement: false, left: undefined, right: undefined, count: 0,
    trueCount: 0,
  };
  sites.push(site);
  return site;
}

/** Returns `undefined` if `read` throws, as it may for a variable that is not yet declared. */
export function tryRead<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
