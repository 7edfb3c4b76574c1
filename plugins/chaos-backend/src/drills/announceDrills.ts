import { JsonObject } from '@backstage/types';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { Audit } from '../access/Audit';
import { Notifier } from '../notifications/Notifier';
import { reportPath } from '../notifications/paths';
import { toReport } from './state/toReport';
import { Follower } from './store/DrillLog';

/** A refusal is audited with its blockers, and a guard's stop with its sample. */
function auditEnd(audit: Audit, report: DrillReport): Promise<void> {
  const { id, entityRef, environment, startedBy, verdict, cleanup, summary } =
    report;
  return audit.record(verdict === 'refused' ? 'drill-refuse' : 'drill-end', {
    drillId: id,
    entityRef,
    environment,
    startedBy,
    verdict,
    cleanup,
    summary,
    stopReason: report.stopReason as JsonObject | null,
    blockers: report.preflight
      .filter(check => !check.passed)
      .map(check => check.message),
  });
}

/** Tells the teams in reach, and whoever started the drill, that its fault may still be there. */
async function notifyUnconfirmed(
  notifier: Notifier,
  report: DrillReport,
): Promise<void> {
  const { service, environment, startedBy, reach, outstanding } = report;
  if (!outstanding) return;
  await notifier.notify({
    recipients: [
      ...reach.map(({ owner }) => owner),
      /^(user|group):/.test(startedBy) && startedBy,
    ].flatMap(ref => ref || []),
    title: `A fault may still be on ${service} in ${environment}`,
    description: `${outstanding.message} ${outstanding.remedy}`,
    severity: 'high',
    topic: 'Unconfirmed cleanup',
    link: reportPath(report),
  });
}

/** Tells other plugins of each stage, and the audit log and people of each end. */
export function announceDrills(notifier: Notifier, audit: Audit): Follower {
  return {
    name: 'notifications',
    types: ['preflight', 'baseline', 'inject', 'recovery', 'done'],
    async react(entries) {
      await Promise.all(
        entries.flatMap(({ type, summary, drill }) => {
          const report = toReport(drill);
          notifier.onStage(summary, report.reach);
          return type === 'done'
            ? [auditEnd(audit, report), notifyUnconfirmed(notifier, report)]
            : [];
        }),
      );
    },
  };
}
