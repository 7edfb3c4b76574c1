import { DrillReport, DrillSummary } from '@faultline/plugin-chaos-common';

export function summaryOf(report: DrillReport): DrillSummary {
  const {
    id,
    title,
    entityRef,
    service,
    environment,
    stage,
    verdict,
    hypothesisHeld,
    cleanup,
    summary,
    startedBy,
    createdAt,
    endedAt,
  } = report;
  return {
    id,
    title,
    entityRef,
    service,
    environment,
    stage,
    verdict,
    hypothesisHeld,
    cleanup,
    summary,
    startedBy,
    createdAt,
    endedAt,
  };
}
