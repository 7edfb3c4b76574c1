import { counted } from '@faultline/core';
import { Incident, Service } from '@faultline/plugin-chaos-common';
import { IncidentSource } from '@faultline/plugin-chaos-node';
import { quoted, Warnings } from '../formats/incidents/Warnings';
import { Alert, AlertSystem, LeftOut } from './Alert';
import { AlertMapping } from './AlertMapping';

const REASONS: Record<LeftOut, string> = {
  drill: 'as raised or silenced by a drill',
  ignored: 'by mapping.ignore',
  merged: 'as merged into another incident',
};

/** The incidents of an incident system: its alerts, once for each service that they concern. */
export class AlertIncidentSource implements IncidentSource {
  constructor(
    private readonly system: AlertSystem,
    private readonly mapping: AlertMapping,
  ) {}

  get forgets(): boolean | undefined {
    return this.system.forgets;
  }

  async read(
    request: { since: Date; services: Service[] },
    signal: AbortSignal,
  ): Promise<{ incidents: Incident[]; warnings: string[] }> {
    const warnings = new Warnings();
    const alerts = await this.system.list({ ...request, warnings, signal });
    const incidents = new Map<string, Incident>();
    const unknownWords = new Set<string>();
    const unplaced: Alert[] = [];
    const byReason = Map.groupBy(
      alerts,
      alert => alert.leftOut ?? this.mapping.whyLeftOut(alert),
    );
    byReason.get(undefined)?.forEach(alert => {
      const isClaimed = Boolean(alert.claimedBy?.length);
      const { exported_namespace: namespace = alert.labels.namespace } =
        alert.labels;
      const services = isClaimed
        ? [...new Set(alert.claimedBy)].sort()
        : this.mapping.servicesOf(alert);
      if (services.length === 0) unplaced.push(alert);
      const { severity, unknownWord } = this.mapping.severity(alert);
      if (unknownWord) unknownWords.add(unknownWord);
      services.forEach((service, index) => {
        // The first keeps the alert's id, so that adding an annotation moves it and does not double it.
        const id = index === 0 ? alert.id : `${alert.id}/${index}`;
        incidents.set(id, {
          id,
          service,
          ...(namespace && !isClaimed && { namespace: namespace.slice(0, 63) }),
          at: alert.at.toISOString(),
          type: this.mapping.type(alert),
          severity,
          open: alert.open,
        });
      });
    });
    if (unplaced.length > 0) {
      const { length } = unplaced;
      warnings.add(
        `${
          length === 1
            ? '1 alert names no service and is'
            : `${length} alerts name no service and are`
        } skipped, such as ${quoted(
          unplaced[0].title,
        )}. Name the label that holds it in mapping.serviceLabels (--service-label), or annotate the entity.`,
      );
    }
    for (const word of unknownWords)
      warnings.add(
        `The severity ${quoted(
          word,
        )} is unknown. Add it to mapping.severities (--severity).`,
      );
    for (const [reason, { length }] of byReason) {
      if (reason)
        warnings.add(
          `Left out ${REASONS[reason]}: ${counted(length, 'alert')}.`,
        );
    }
    return { incidents: [...incidents.values()], warnings: warnings.toList() };
  }
}
