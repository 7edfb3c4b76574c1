import { Clock, isoNow } from '@faultline/connectors';
import { explainDrill } from '@faultline/core';
import { DrillReport, Verdict } from '@faultline/plugin-chaos-common';

/** The finished form of a report. `cause` says why it failed or is inconclusive. */
export function finish(
  report: DrillReport,
  verdict: Verdict,
  clock: Clock,
  cause?: string,
): DrillReport {
  const now = isoNow(clock);
  return explainDrill(
    {
      ...report,
      verdict,
      stage: 'done',
      stageStartedAt: now,
      stageEndsAt: null,
      endedAt: now,
    },
    cause,
  );
}
