import {
  AlertAudit,
  Detection,
  DetectionCounts,
  DrillFindingKind,
  DrillReport,
  RunMeasures,
} from '@faultline/plugin-chaos-common';
import { updatesFromDrill } from '../findings/updatesFromDrill';
import { earnsCoverage } from '../coverage/cells';

/** Within these, users did not notice: the margins by which a recovery is judged by default. */
const UNNOTICED = { errorShare: 0.005, latencyShare: 0.1, latencyMs: 20 };

/** The one fault is detected or missed. An alarm before it is false. */
function detectorCounts({
  detectedAt,
  falseAlarms,
}: Detection): DetectionCounts {
  return {
    truePositives: detectedAt ? 1 : 0,
    falsePositives: falseAlarms,
    falseNegatives: detectedAt ? 0 : 1,
  };
}

/** Each service in reach counts once. */
function alertCounts({
  verdict,
  services,
}: AlertAudit): DetectionCounts | null {
  if (verdict === 'unknown' || verdict === 'too-short') return null;
  const count = (wanted: string): number =>
    services.filter(({ judgement }) => judgement === wanted).length;
  return {
    truePositives: count('right'),
    falsePositives: count('false'),
    falseNegatives: count('missing'),
  };
}

function wentUnnoticed({
  verdict,
  baseline,
  underChaos,
  diagnosis,
}: DrillReport): boolean {
  if (verdict !== 'passed' || diagnosis?.detection?.detectedAt) return false;
  const [before, during] = [baseline?.users, underChaos?.users];
  if (!before || !during) return false;
  const errors = (before.successRate ?? NaN) - (during.successRate ?? NaN);
  const usualMs = before.p95Ms ?? NaN;
  return (
    errors <= UNNOTICED.errorShare &&
    (during.p95Ms ?? NaN) - usualMs <=
      Math.max(UNNOTICED.latencyMs, usualMs * UNNOTICED.latencyShare)
  );
}

function noEffectOf(report: DrillReport): RunMeasures['noEffect'] {
  const { verdict, injection, traffic } = report;
  if (verdict !== 'inconclusive')
    return wentUnnoticed(report) ? { cause: 'unnoticed' } : undefined;
  if (injection?.proven === false) return { cause: 'not-landed' };
  return traffic?.enough === false
    ? {
        cause: 'little-traffic',
        requests: traffic.requests,
        required: traffic.required,
      }
    : undefined;
}

function guardOf({ stopReason, injection }: DrillReport): RunMeasures['guard'] {
  if (!stopReason?.rule || !injection) return undefined;
  return {
    rule: stopReason.rule,
    seconds: (Date.parse(stopReason.at) - Date.parse(injection.start)) / 1000,
  };
}

/** What a campaign keeps of a finished drill. A drill that proved nothing is no evidence about detection either. */
export function measuresOf(report: DrillReport): RunMeasures {
  const usable = earnsCoverage(report);
  const { diagnosis, underChaos, recovery }: Partial<DrillReport> = usable
    ? report
    : {};
  const { detection, alerts, rootCause } = diagnosis ?? {};
  const successRate = underChaos?.users?.successRate ?? null;
  const rootCauseRight = rootCause?.pointedAtTarget ?? null;
  return {
    startedAt: report.createdAt,
    endedAt: report.endedAt!,
    usable,
    errorRate: successRate === null ? null : 1 - successRate,
    p99Ms: underChaos?.users?.p99Ms ?? null,
    secondsToRecover: recovery?.seconds ?? null,
    secondsToDetect: detection?.seconds ?? null,
    secondsToAlert: alerts?.secondsToFirstAlert ?? null,
    detector: detection ? detectorCounts(detection) : null,
    alerts: alerts ? alertCounts(alerts) : null,
    rootCauseRight,
    rootCauseRank: rootCauseRight === null ? null : rootCause!.targetRank,
    findings: (usable
      ? updatesFromDrill(report, { allReplicas: false })
      : []
    ).flatMap(update =>
      'observed' in update
        ? {
            key: Object.values(update.key).join(' '),
            kind: update.key.kind as DrillFindingKind,
            title: update.observed.title,
          }
        : [],
    ),
    failedChecks: report.preflight.filter(check => !check.passed),
    guard: guardOf(report),
    noEffect: noEffectOf(report),
  };
}
