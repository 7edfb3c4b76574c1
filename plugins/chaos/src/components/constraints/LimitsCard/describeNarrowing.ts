import { Narrowing, Range } from '@faultline/plugin-chaos-common';
import { describeReplicas } from '../../../format/describeReplicas';
import {
  formatRate,
  formatSeconds,
  formatShare,
} from '../../../format/numbers';
import { faultLabel } from '../../../format/words';
import { Translate } from '../../../translations';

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

function only(
  t: Translate,
  what: 'environments' | 'namespaces' | 'faults' | 'workloads',
  names?: string[],
): string | undefined {
  return (
    names &&
    (names.length > 0
      ? t(`constraints.describeNarrowing.only.${what}`, {
          names: names.join(', '),
        })
      : t(`constraints.describeNarrowing.none.${what}`))
  );
}

function describeRange(
  t: Translate,
  type: string,
  name: string,
  range?: Range,
): string | undefined {
  const { min, max } = endsOf(range);
  const [fault, parameter] = [faultLabel(t, type), parameterLabel(name)];
  if (min === undefined)
    return max === undefined
      ? undefined
      : t('constraints.describeNarrowing.atMost', { fault, parameter, max });
  return max === undefined
    ? t('constraints.describeNarrowing.atLeast', { fault, parameter, min })
    : t('constraints.describeNarrowing.atLeastMostMax', {
        fault,
        parameter,
        min,
        max,
      });
}

/** A sentence for each limit that the team has set. */
export function describeNarrowing(
  t: Translate,
  {
    environments,
    namespaces,
    faults,
    workloads = {},
    blastRadius = {},
  }: Narrowing,
): string[] {
  const { replicas, maxDurationSeconds, maxErrorRate } = blastRadius;
  const ranges = Object.entries(faults ?? {}).flatMap(([type, parameters]) =>
    Object.entries(parameters).map(([name, range]) =>
      describeRange(t, type, name, range),
    ),
  );
  return [
    only(t, 'environments', environments),
    only(t, 'namespaces', namespaces),
    only(t, 'faults', faults && Object.keys(faults)),
    ...ranges,
    only(t, 'workloads', workloads.profiles),
    workloads.maxRps &&
      t('constraints.describeNarrowing.loadOfAtMost', {
        maxRps: formatRate(workloads.maxRps),
      }),
    workloads.allowWrites === false &&
      t('constraints.describeNarrowing.noRequestsThatWrite'),
    replicas &&
      t('constraints.describeNarrowing.atMostReplicas', {
        replicas: describeReplicas(t, replicas),
      }),
    maxDurationSeconds &&
      t('constraints.describeNarrowing.faultsLastAtMost', {
        maxDurationSeconds: formatSeconds(maxDurationSeconds),
      }),
    maxErrorRate !== undefined &&
      t('constraints.describeNarrowing.errorBudgetOfAtMost', {
        maxErrorRate: formatShare(maxErrorRate),
      }),
  ].filter(sentence => typeof sentence === 'string');
}
