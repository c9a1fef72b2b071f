/** Lists the observers of each event, so that a hook spends no time on those that ignore it. */
import type { Observer } from './sites.ts';

export const handlers: { [Name in keyof Observer]-?: NonNullable<Observer[Name]>[] } = {
  handleCondition: [],
  handleAssignment: [],
  handleWrite: [],
  handleCallStart: [],
  handleCallEnd: [],
  handleIteration: [],
  handleFrameEnd: [],
  handleRunEnd: [],
};

export function setObservers(observers: Observer[]): void {
  for (const name of Object.keys(handlers) as (keyof Observer)[])
    handlers[name] = observers.flatMap(
      (observer) => (observer[name]?.bind(observer) as (() => void) | undefined) ?? [],
    );
}
