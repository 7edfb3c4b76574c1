import {
  DrillFindingKind,
  DrillReport,
  Experiment,
  Observation,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { describeBound } from '../text/format';
import { remedyFor } from '../faults/remedyFor';
import { heldEverywhere } from '../drills/evidenceOf';
import { backlogRemedy, brokenBacklogBounds } from '../drills/judgeBacklog';
import { aimOf, descriptorOf } from '../faults/FAULTS';
import { toBasicFault } from '../faults/scenarios';
import { DrillFacts, fixFromDrill } from '../fixes/fixFromDrill';
import { placeOf } from '../fixes/workloadFixes';
import { listed, sentence } from '../text/wording';
import { FindingUpdate } from './FindingState';

const MAX_BOUNDS = 4;

function headline(report: DrillReport): string {
  const {
    experiment: { target, fault },
    edges = [],
    title,
  } = report;
  if (brokenBacklogBounds(report).length > 0)
    return `${target.service} fell behind its queue in "${title}"`;
  const failing = edges.filter(test => !test.held).map(test => test.dependent);
  if (failing.length === 0) return `The hypothesis broke in "${title}"`;
  const lack = descriptorOf(fault).lack?.(aimOf(target), toBasicFault(fault));
  return lack
    ? `${listed(failing)} ${failing.length > 1 ? 'have' : 'has'} ${lack}`
    : `${listed(failing)} failed in "${title}"`;
}

function brokenHypothesis(
  report: DrillReport,
  facts: DrillFacts,
): Observation | undefined {
  const { edges = [], bounds, stopReason, experiment } = report;
  // Among much other traffic, the few requests across an edge can all fail and break no bound.
  if (report.hypothesisHeld !== false && edges.every(test => test.held))
    return undefined;
  const broken = bounds.filter(
    bound => bound.kind === 'hypothesis' && !bound.held,
  );
  const survivor = edges.find(
    test => test.held && test.dependent === experiment.target.service,
  );
  const sufferers = [...new Set(broken.map(bound => bound.subject))];
  const reasoned = fixFromDrill(report, facts);
  return {
    title: headline(report),
    evidence: [
      ...edges.map(test => test.message),
      ...broken
        .slice(0, MAX_BOUNDS)
        .map(bound => `${bound.route ? '' : 'The '}${describeBound(bound)}.`),
      ...(stopReason?.kind === 'guard'
        ? [`A guard stopped the drill: ${stopReason.message}`]
        : []),
      ...(reasoned ? [reasoned.evidence] : []),
    ],
    fix: reasoned?.fix,
    remedy: [
      survivor && sufferers.length > 0
        ? `${survivor.dependent} held, but the hypothesis broke for ${listed(
            sufferers,
          )}. Make its timeout for ${
            survivor.dependency
          } shorter than its callers wait, and check that they can use its reduced answer.`
        : backlogRemedy(report) ?? remedyFor(experiment),
    ],
  };
}

function noRecovery(report: DrillReport): Observation | undefined {
  const { recovery, service, environment, title, reach, experiment } = report;
  if (!recovery || recovery.recovered || recovery.onlyMissing) return undefined;
  const mentioned = new Set(
    recovery.outstanding.flatMap(line => line.split(/\.?(?:\s|$)/)),
  );
  const stuck = reach
    .map(member => member.service)
    .filter(id => mentioned.has(id));
  return {
    title: `The system did not recover from "${title}"`,
    evidence: recovery.outstanding,
    remedy: [
      `To restore it: restart ${listed(
        stuck.length > 0 ? stuck : [service],
        10,
      )} in ${environment} (namespace ${
        experiment.blastRadius.namespace
      }), dependencies before their callers.`,
      'Check in the preview of any drill that the live figures are back to normal.',
      sentence(
        `to keep it from recurring, let ${service} and its callers reconnect and close their circuit breakers by themselves, and let a liveness probe restart what stays stuck`,
      ),
    ],
  };
}

function missedAlert(
  { diagnosis, title, environment }: DrillReport,
  { workloads }: DrillFacts,
): Observation | undefined {
  const alerts = diagnosis?.alerts;
  if (alerts?.verdict !== 'missed') return undefined;
  const rule = alerts.proposedRule;
  const watched = workloads?.find(({ service }) => service === rule?.service);
  return {
    title: `No alert fired while "${title}" hurt users`,
    evidence: [alerts.message],
    remedy: [
      rule
        ? `${rule.proven ? 'Add' : 'Check and add'} the alerting rule ${
            rule.name
          } for ${rule.service}.`
        : 'Add an alerting rule on the errors and the latency that users see.',
    ],
    yaml: rule?.yaml,
    fix:
      rule?.proven && watched
        ? {
            type: 'alert-rule',
            workload: placeOf(watched, environment),
            name: rule.name,
            yaml: rule.yaml,
            intervalSeconds: rule.condition?.intervalSeconds,
          }
        : undefined,
  };
}

/** Further steps name their targets, so that each combination is a finding of its own. */
function faultsOf(experiment: Experiment): string {
  return stepsOf(experiment)
    .map(({ fault, target }, index) =>
      [
        toBasicFault(fault).type,
        ...(index > 0 ? Object.values(target) : []),
      ].join(' '),
    )
    .join(', ');
}

/** What a finished drill shows, or answers, of each kind of finding. */
export function updatesFromDrill(
  report: DrillReport,
  facts: DrillFacts,
): FindingUpdate[] {
  const { id, title, experiment, environment, verdict } = report;
  if (!(report.steps ?? [report]).some(step => step.injection?.proven))
    return [];
  const drill = { id, title, experiment, allReplicas: facts.allReplicas };
  const passed = heldEverywhere(report) ? 'A rerun passed.' : undefined;
  const ranItsCourse =
    verdict === 'failed' || report.stopReason?.kind === 'guard';
  const update = (
    kind: DrillFindingKind,
    observed: Observation | undefined,
    message: string | undefined,
  ): FindingUpdate[] => {
    const about = {
      key: {
        kind,
        ...experiment.target,
        environment,
        faultType: faultsOf(experiment),
      },
      at: report.endedAt!,
    };
    if (observed) return [{ ...about, observed: { ...observed, drill } }];
    return message ? [{ ...about, answer: { message, drill } }] : [];
  };
  return [
    ...update('broken-hypothesis', brokenHypothesis(report, facts), passed),
    ...update(
      'no-recovery',
      noRecovery(report),
      passed ??
        (verdict === 'failed' && report.recovery?.recovered
          ? 'The system recovered from a rerun.'
          : undefined),
    ),
    ...update(
      'missed-alert',
      missedAlert(report, facts),
      passed ??
        (ranItsCourse && report.diagnosis?.alerts?.verdict === 'alerted'
          ? 'An alert fired in a rerun.'
          : undefined),
    ),
  ];
}
