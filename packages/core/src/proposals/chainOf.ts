import {
  Briefing,
  BasicFaultType,
  CausalChain,
  Experiment,
} from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../faults/scenarios';
import { OUTBOUND_FAULTS } from './chainProblems';
import { MAX_STEPS } from './Draft';

const FIRST_EFFECTS: Record<BasicFaultType, string> = {
  'pod-kill': 'fail until the lost replica is out of rotation or replaced',
  'pod-failure': 'fail wherever they reach a replica that serves nothing',
  'container-kill': 'fail while the container restarts',
  'cpu-stress': 'queue for CPU and slow down',
  'memory-pressure': 'slow down, and fail if the replica runs out of memory',
  'disk-fill': 'fail where they need to write',
  latency: 'take longer, and hold their connections meanwhile',
  'packet-loss': 'wait for retransmissions, and some time out',
  partition: 'do not get through',
  'connection-timeout': 'get no answer until the caller gives up',
  'dns-failure': 'fail once a new connection is needed',
  'http-error': 'get wrong answers',
  application: 'wait on a run that never ends',
};
const SLOWING: BasicFaultType[] = [
  'cpu-stress',
  'memory-pressure',
  'latency',
  'packet-loss',
];

/** The chain along the busiest edges, from the fault up to where no caller is known. */
export function chainOf(
  { target, fault }: Experiment,
  edges: Briefing['edges'],
): CausalChain {
  const { type } = toBasicFault(fault);
  const harm = SLOWING.includes(type) ? 'slow down' : 'fail';
  const faulted = edges.find(
    edge =>
      edge.dependent === target.service &&
      (target.dependency
        ? edge.dependency === target.dependency
        : OUTBOUND_FAULTS.includes(type)),
  );
  const path = faulted ? [faulted] : [];
  const visited = new Set([target.service]);
  for (const id of visited) {
    const next = edges.find(
      edge => edge.dependency === id && !visited.has(edge.dependent),
    );
    if (!next || path.length === MAX_STEPS) break;
    path.push(next);
    visited.add(next.dependent);
  }
  const end = path.at(-1)?.dependent ?? target.service;
  return {
    fault: fault.type,
    steps: path.map(({ dependency, dependent, async }, index) => {
      let effect = `Unless ${dependency} has a timeout and a fallback, the calls of ${dependent} to it ${harm} too.`;
      if (index === 0)
        effect = `The calls of ${dependent} to ${dependency} ${FIRST_EFFECTS[type]}.`;
      else if (async)
        effect = `${dependent} gets its messages from ${dependency} late, or not at all.`;
      return { dependency, dependent, effect };
    }),
    symptom: {
      service: end,
      description: path.at(-1)?.async
        ? `${end} falls behind with its work.`
        : `Requests to ${end} ${harm}, unless something on the way absorbs the fault.`,
    },
  };
}
