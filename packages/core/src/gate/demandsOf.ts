import { GatePolicy, Hypothesis } from '@faultline/plugin-chaos-common';
import { EVIDENCE_LIFETIME_DAYS } from '../topology/evidence';

/** What a pass must be like to count. */
export interface Terms {
  minSeconds: number;
  hypothesis: Pick<Hypothesis, 'minSuccessRate' | 'maxP99Ms'>;
  countSweeps: boolean;
  maxAgeDays: number;
}

/** One thing that policies ask of a service. */
export interface Demand {
  kind: 'dependency' | 'replica' | 'experiment';
  /** The dependency, or the file. */
  name: string;
  terms: Terms;
  /** The entities whose policies ask for it. */
  requiredBy: string[];
  /** Set where each of those lists the dependency as hard. */
  isDeclaredHard?: boolean;
}

export interface OwnedPolicy {
  entityRef: string;
  policy: GatePolicy;
}

function strictestOf(policies: GatePolicy[], usual: Hypothesis): Terms {
  const bounds = policies.map(({ hypothesis }) => ({
    ...usual,
    ...hypothesis,
  }));
  const latencies = bounds.flatMap(({ maxP99Ms }) => maxP99Ms ?? []);
  return {
    minSeconds: Math.max(...policies.map(p => p.minDurationSeconds ?? 0)),
    hypothesis: {
      minSuccessRate: Math.max(...bounds.map(each => each.minSuccessRate)),
      ...(latencies.length > 0 && { maxP99Ms: Math.min(...latencies) }),
    },
    countSweeps: policies.every(({ countSweeps }) => countSweeps),
    maxAgeDays: Math.min(
      ...policies.map(p => p.maxAgeDays ?? EVIDENCE_LIFETIME_DAYS),
    ),
  };
}

/** All that any of the policies asks, each on the strictest terms of those that ask it. No policy takes from another. */
export function demandsOf(
  policies: OwnedPolicy[],
  dependencies: string[],
  usual: Hypothesis,
): Demand[] {
  const demand = (
    kind: Demand['kind'],
    name: string,
    asking: OwnedPolicy[],
  ): Demand[] =>
    asking.length === 0
      ? []
      : [
          {
            kind,
            name,
            terms: strictestOf(
              asking.map(({ policy }) => policy),
              usual,
            ),
            requiredBy: asking.map(({ entityRef }) => entityRef),
          },
        ];
  const soft = policies.filter(
    ({ policy }) => policy.requires.softDependencies,
  );
  const filesOf = ({ policy }: OwnedPolicy): string[] =>
    policy.requires.experiments ?? [];
  return [
    ...dependencies.toSorted().flatMap(name => {
      const asking = soft.filter(
        ({ policy }) => !policy.hardDependencies?.includes(name),
      );
      return asking.length > 0
        ? demand('dependency', name, asking)
        : demand('dependency', name, soft).map(each => ({
            ...each,
            isDeclaredHard: true,
          }));
    }),
    ...demand(
      'replica',
      '',
      policies.filter(({ policy }) => policy.requires.oneReplica),
    ),
    ...[...new Set(policies.flatMap(filesOf))].flatMap(name =>
      demand(
        'experiment',
        name,
        policies.filter(each => filesOf(each).includes(name)),
      ),
    ),
  ];
}
