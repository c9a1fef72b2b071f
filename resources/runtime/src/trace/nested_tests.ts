/** Reads `if (a) { if (b) { … } }` as `if (a && b)`, although `b` is not evaluated while `a` is false. */
import type { Logic, Site } from './sites.ts';

export interface MergedTest {
  readonly leaves: Site[];
  readonly logic: Logic;
  readonly hasInequality: boolean;
  readonly text: string;
}

const mergedTests = new Map<Site, MergedTest>();

function shiftLogic(logic: Logic, offset: number): Logic {
  if (typeof logic === 'number') return logic + offset;
  return logic[0] === '!'
    ? ['!', shiftLogic(logic[1], offset)]
    : [logic[0], shiftLogic(logic[1], offset), shiftLogic(logic[2], offset)];
}

export function mergeNestedTests(site: Site): MergedTest {
  let test = mergedTests.get(site);
  if (!test) {
    const inner = site.nestedSite && mergeNestedTests(site.nestedSite);
    const leaves = [...site.leaves, ...(inner?.leaves ?? [])];
    test = {
      leaves,
      logic: inner ? ['&&', site.logic, shiftLogic(inner.logic, site.leaves.length)] : site.logic,
      hasInequality: leaves.some(({ name }) => /[<>]/.test(name)),
      text: inner ? `${site.text} … ${inner.text}` : site.text,
    };
    mergedTests.set(site, test);
  }
  return test;
}
