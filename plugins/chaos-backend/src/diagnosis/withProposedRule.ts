import { replayRule } from '@faultline/core';
import { AlertAudit } from '@faultline/plugin-chaos-common';
import { DiagnosisInput } from '../drills/state/DiagnosisInput';
import { Drill } from '../drills/state/Drill';
import { TelemetrySources } from '../telemetry/createTelemetrySources';

const NOT_REPLAYED = {
  proven: false,
  message:
    'The proposed rule could not be replayed, since its series are not sure to be, and to stay, those that the drill read.',
};

/** Adds the rule that a missed alert calls for, and what a replay of it showed. */
export function withProposedRule(
  audit: AlertAudit,
  { spec, signals }: Drill,
  { services, usersHarm, period, injectedAt }: DiagnosisInput,
  proposeRule: TelemetrySources['proposeRule'],
): AlertAudit {
  const hurt = services.filter(each => each.harm);
  const { peer, harm, metric, samples } =
    hurt.find(each => each.entryPoint) ?? hurt[0] ?? services[0];
  const rule = proposeRule?.({
    deployment: peer.deployment,
    kind: harm ?? usersHarm!.kind,
    hypothesis: spec.experiment.hypothesis,
    found: metric,
    faultSeconds: period.end - injectedAt,
    lagSeconds: signals?.timing.lagSeconds,
  });
  if (!rule) return audit;
  const signal = signals?.services.find(
    ({ service }) => service === peer.service.id,
  );
  // Its readings would add up several metrics, or count other statuses as failures than the rule does.
  const readsMore =
    signal && (signal.metrics.length > 1 || signal.correction?.failureValues);
  const { proven, message } =
    rule.condition && samples && !readsMore
      ? replayRule(rule.condition, samples, { ...period, injectedAt })
      : NOT_REPLAYED;
  return {
    ...audit,
    message: `${audit.message} ${message}`,
    proposedRule: { ...rule, proven },
  };
}
