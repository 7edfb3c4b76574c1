import { NotificationService } from '@backstage/plugin-notifications-node';
import { parseEntityRef } from '@backstage/catalog-model';
import { JsonObject } from '@backstage/types';
import { Audit } from '../access/Audit';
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

/** Tells the owner, and whoever started the drill, that its fault may still be there. */
export function notifyUnconfirmed(
  notifications: NotificationService,
): DrillListener {
  return async ({
    id,
    entityRef,
    service,
    environment,
    startedBy,
    reach,
    outstanding,
  }) => {
    const recipients = [
      reach[0].owner,
      startedBy.startsWith('user:') && startedBy,
    ].flatMap(ref => ref || []);
    if (!outstanding || recipients.length === 0) return;
    const { kind, namespace, name } = parseEntityRef(entityRef);
    await notifications.send({
      recipients: { type: 'entity', entityRef: recipients },
      payload: {
        title: `A fault may still be on ${service} in ${environment}`,
        description: `${outstanding.message} ${outstanding.remedy}`,
        severity: 'high',
        topic: 'Unconfirmed cleanup',
        link: `/catalog/${namespace}/${kind}/${name}/chaos/drills/${id}`,
      },
    });
  };
}
