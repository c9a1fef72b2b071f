/** Finds the objects that a call or a condition is about. */
import { isOpaque, isP5Instance } from '../variables.ts';
import { tryRead, type Occurrence } from './sites.ts';

const MAX_PROTOTYPE_COUNT = 1000;

const objectIds = new WeakMap<object, number>();
let lastObjectId = 0;

/** A *foreign* object belongs to the browser or to p5.js. */
type Category = 'foreign' | 'vector' | 'other';

const categoriesByPrototype = new Map<unknown, Category>();

export function getObjectId(object: object | null | undefined): number {
  return object ? (objectIds.get(object) ?? (objectIds.set(object, ++lastObjectId), lastObjectId)) : 0;
}

function categorizeObject(object: object): Category {
  if (object === Math || object === globalThis) return 'foreign';
  const prototype: unknown = Object.getPrototypeOf(object);
  let category = categoriesByPrototype.get(prototype);
  if (!category) {
    const isForeign = isOpaque(object) || isP5Instance(object, 'Color');
    category = isForeign ? 'foreign' : isP5Instance(object, 'Vector') ? 'vector' : 'other';
    if (categoriesByPrototype.size < MAX_PROTOTYPE_COUNT) categoriesByPrototype.set(prototype, category);
  }
  return category;
}

export function isSketchObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && categorizeObject(value) !== 'foreign';
}

function isPoint(object: object): boolean {
  return categorizeObject(object) === 'vector' || ('x' in object && Object.keys(object).length === 2);
}

/** Returns the innermost object of `path`. A point belongs to its parent, unless that is an array. */
function selectOwner(path: unknown[]): object | undefined {
  for (let index = path.length - 1; index >= 0; --index) {
    const value = path[index];
    if (isSketchObject(value) && !(index > 0 && !Array.isArray(path[index - 1]) && isPoint(value))) return value;
  }
  return undefined;
}

/** Returns at most `maxCount` distinct objects, in the order in which the source names them. */
export function findOwners({ getScope }: Occurrence, maxCount: number): object[] {
  const owners: object[] = [];
  for (const path of tryRead(() => getScope().getObjectPaths?.()) ?? []) {
    const owner = selectOwner(path);
    if (owner && !owners.includes(owner) && owners.push(owner) === maxCount) break;
  }
  return owners;
}
