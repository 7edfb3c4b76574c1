import {
  Briefing,
  CausalChain,
  Experiment,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { MAX_STEPS } from './Draft';

/** The chain along the busiest edges, from the fault up to where no caller is known. */
export function chainOf(
  { target, fault }: Experiment,
  edges: Briefing['edges'],
): CausalChain {
  const { slows, isOutbound, firstEffect } = descriptorOf(fault);
  const harm = slows ? 'slow down' : 'fail';
  const faulted = edges.find(
    edge =>
      edge.dependent === target.service &&
      (target.dependency ? edge.dependency === target.dependency : isOutbound),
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
        effect = `The calls of ${dependent} to ${dependency} ${firstEffect}.`;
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
