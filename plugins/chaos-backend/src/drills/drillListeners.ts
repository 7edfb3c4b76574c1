import { JsonObject } from '@backstage/types';
import { Audit } from '../access/Audit';
import { reportPath } from '../notifications/paths';
import { Notifier } from '../notifications/Notifier';
import { DrillListener } from './DrillContext';

/** Audits how each drill ended: a refusal with its blockers, a guard's stop with its sample. */
export function auditEnd(audit: Audit): DrillListener {
  return ({
    id,
    entityRef,
    environment,
    startedBy,
    verdict,
    cleanup,
    summary,
    stopReason,
    preflight,
  }) =>
    audit.record(verdict === 'refused' ? 'drill-refuse' : 'drill-end', {
      drillId: id,
      entityRef,
      environment,
      startedBy,
      verdict,
      cleanup,
      summary,
      stopReason: stopReason as JsonObject | null,
      blockers: preflight
        .filter(check => !check.passed)
        .map(check => check.message),
    });
}

/** Tells the teams in reach, and whoever started the drill, that its fault may still be there. */
export function notifyUnconfirmed(notifier: Notifier): DrillListener {
  return async report => {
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
  };
}
