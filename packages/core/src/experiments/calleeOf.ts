import { Experiment, Topology } from '@faultline/plugin-chaos-common';

/** What the topology says of the far end of the faulted calls. */
export interface Callee {
  /** All of its requests are then the faulted calls. */
  hasOneCaller: boolean;
  /** Its callers call nothing else, so all of their calls are the faulted ones. */
  isOnlyCallee: boolean;
  /** A database, a cache or the like, which has no request metrics to find. */
  isStore: boolean;
}

export function calleeOf(
  { services, edges }: Topology,
  { service, dependency }: Experiment['target'],
): Callee {
  const id = dependency ?? service;
  const callers = edges.filter(({ to }) => to === id).map(({ from }) => from);
  const faulted = dependency ? [service] : callers;
  const callee = services.find(each => each.id === id);
  return {
    hasOneCaller: new Set(callers).size === 1,
    isOnlyCallee: edges.every(
      ({ from, to }) => to === id || !faulted.includes(from),
    ),
    isStore: !callee?.entityRef?.startsWith('component:'),
  };
}
