import { evidenceOf } from '@faultline/core';
import { Variant } from '@faultline/example-shop';
import {
  Deployment,
  DrillEvidence,
  DrillReport,
} from '@faultline/plugin-chaos-common';
import { conclusiveOf, isWaitedFor } from './drillVariants';
import { ReportCache } from './ReportCache';
import { nameOf, Shop, Target, trafficShareOf } from './Shop';

export interface Outcome {
  /** The share of all users' requests that failed. A target with any is a weakness. */
  harm: number;
  /** What the product keeps of the drill. A refused one leaves nothing. */
  evidence?: DrillEvidence;
}

export interface GroundTruth {
  /** As the sandbox describes them: it knows replicas, and no other trait. */
  deployments: Deployment[];
  outcomeOf(target: Target): Outcome;
}

/** The drill's load is only the traffic that gets to its target, so it counts for that share. */
function harmIn(shop: Shop, report: DrillReport): number {
  const { baseline, underChaos, experiment } = report;
  const during = underChaos!.users!.successRate!;
  if (during >= experiment.hypothesis.minSuccessRate) return 0;
  return (
    (baseline!.users!.successRate! - during) *
    trafficShareOf(shop, experiment.target)
  );
}

function deploymentsOf(variant: Variant): Deployment[] {
  return Object.entries(variant).map(([service, { replicas }]) => ({
    service,
    namespace: 'shop',
    kind: 'Process',
    name: service,
    desiredReplicas: replicas,
    replicas: [],
    rolloutInProgress: false,
    hosts: [service],
    traits: {},
  }));
}

export function groundTruth(shop: Shop, cache: ReportCache): GroundTruth {
  const outcomes = new Map(
    shop.targets.map((target): [string, Outcome] => {
      const attempts = cache.attempts(target);
      const report = conclusiveOf(attempts);
      if (!report && !isWaitedFor(shop, target))
        return [nameOf(target), { harm: 0 }];
      if (!report)
        throw new Error(
          `With seed ${cache.seed}, no drill of ${nameOf(
            target,
          )} was conclusive. Run again on a quieter machine. ${
            attempts.at(-1)?.summary
          }`,
        );
      const { replicas } = cache.variant[target.service as keyof Variant];
      return [
        nameOf(target),
        {
          harm: harmIn(shop, report),
          evidence: evidenceOf(report, {
            allReplicas: report.injection!.replicas.length >= replicas,
          }),
        },
      ];
    }),
  );
  return {
    deployments: deploymentsOf(cache.variant),
    outcomeOf: target => outcomes.get(nameOf(target))!,
  };
}
