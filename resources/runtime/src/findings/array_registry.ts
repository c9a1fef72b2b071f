/** Keeps a sample of the sketch's arrays, each with the site that fills it. */
import type { Observer, Site } from '../trace/sites.ts';

export interface ArraySource {
  site: Site;
  text: string;
}

const MAX_ARRAYS_PER_SITE = 10;

const sources = new WeakMap<unknown[], ArraySource>();
const arraysBySite = new Map<Site, unknown[][]>();

function registerArray(array: unknown[], source: ArraySource): void {
  if (sources.get(array)?.site === source.site) return;
  sources.set(array, source);
  const arrays = arraysBySite.get(source.site) ?? arraysBySite.set(source.site, []).get(source.site)!;
  if (!arrays.includes(array) && arrays.push(array) > MAX_ARRAYS_PER_SITE) arrays.shift();
}

export function* listArrays(): Generator<[unknown[], ArraySource]> {
  for (const arrays of arraysBySite.values()) for (const array of arrays) yield [array, sources.get(array)!];
}

export const arrayRegistry: Observer = {
  handleWrite({ site, object, text, oldValue, newValue }) {
    if (Array.isArray(object) && oldValue === undefined)
      registerArray(object, { site, text: text.replace(/\[.*\]$/s, '') });
    if (Array.isArray(newValue) && !sources.has(newValue)) registerArray(newValue, { site, text });
  },

  handleCallEnd({ site, receiver }) {
    if (Array.isArray(receiver) && (site.name === 'push' || site.name === 'unshift' || site.name === 'fill'))
      registerArray(receiver, { site, text: site.targetTexts[0] });
  },
};
