import { Narrowing, Range, ReplicaBound } from '@faultline/plugin-chaos-common';
import {
  formatRate,
  formatSeconds,
  formatShare,
} from '../../../format/numbers';
import { countOf, toLabel } from '../../../format/words';

export function describeReplicas(bound: ReplicaBound): string {
  if (bound === 'all') return 'all replicas';
  return 'count' in bound
    ? countOf(bound.count, 'replica')
    : `${bound.percent}% of replicas`;
}

export function endsOf(range: Range = {}): Exclude<Range, number> {
  return typeof range === 'number' ? { min: range, max: range } : range;
}

/** `latencyMs` as "latency ms". */
export function parameterLabel(name: string): string {
  return name.replace(
    /[A-Z]/g,
    letter => ` ${letter.toLocaleLowerCase('en-US')}`,
  );
}

function only(what: string, names?: string[]): string | undefined {
  return (
    names &&
    (names.length > 0
      ? `Only these ${what}: ${names.join(', ')}.`
      : `No ${what}, so no drill can run.`)
  );
}

/** A sentence for each limit that the team has set. */
export function describeNarrowing({
  environments,
  namespaces,
  faults,
  workloads = {},
  blastRadius = {},
}: Narrowing): string[] {
  const { replicas, maxDurationSeconds, maxErrorRate } = blastRadius;
  const ranges = Object.entries(faults ?? {}).flatMap(([type, parameters]) =>
    Object.entries(parameters).map(([name, range]) => {
      const { min, max } = endsOf(range);
      const ends = [
        min !== undefined && `at least ${min}`,
        max !== undefined && `at most ${max}`,
      ].filter(Boolean);
      return (
        ends.length > 0 &&
        `${toLabel(type)}: ${parameterLabel(name)} ${ends.join(' and ')}.`
      );
    }),
  );
  return [
    only('environments', environments),
    only('namespaces', namespaces),
    only('faults', faults && Object.keys(faults)),
    ...ranges,
    only('workloads', workloads.profiles),
    workloads.maxRps && `Load of at most ${formatRate(workloads.maxRps)}.`,
    workloads.allowWrites === false && 'No requests that write.',
    replicas && `At most ${describeReplicas(replicas)}.`,
    maxDurationSeconds &&
      `Faults last at most ${formatSeconds(maxDurationSeconds)}.`,
    maxErrorRate !== undefined &&
      `An error budget of at most ${formatShare(maxErrorRate)}.`,
  ].filter(sentence => typeof sentence === 'string');
}
