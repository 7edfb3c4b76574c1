import { Config } from '@backstage/config';
import { z } from 'zod';
import { HttpClient } from '../../../http/HttpClient';
import { HttpError } from '../../../http/HttpError';
import {
  Alert,
  AlertRequest,
  AlertSystem,
  episodeId,
  labelsSchema,
  parseItems,
  timeSchema,
} from '../../../incidents/Alert';
import { AlertClaims } from './AlertClaims';
import { AlertHistory } from './AlertHistory';
import { AlertMapping } from '../../../incidents/AlertMapping';
import { DrillSilences } from './DrillSilences';
import { getPage } from '../../../incidents/paging';

type SilencedAlert = Alert & { silencedBy?: string[] };

const alertSchema = z.object({
  labels: labelsSchema,
  startsAt: timeSchema,
  status: z
    .object({ state: z.string(), silencedBy: z.array(z.string()).catch([]) })
    .optional(),
});

/** Alertmanager lists only the alerts that are firing. With `history`, they come from Prometheus instead. */
export class Alertmanager implements AlertSystem {
  readonly forgets = true;
  private readonly http: HttpClient;
  private readonly history?: AlertHistory;

  constructor(config: Config, private readonly mapping: AlertMapping) {
    this.http = HttpClient.fromConfig(config, {
      service: 'Alertmanager',
      timeoutSeconds: 30,
    });
    const history = config.getOptionalConfig('history');
    this.history = history && new AlertHistory(history);
  }

  async list(request: AlertRequest): Promise<Alert[]> {
    const alerts: SilencedAlert[] = await (this.history?.list(request) ??
      this.firing(request));
    const drills = await this.drillSilences(request);
    const claims = new AlertClaims(request.services);
    return alerts
      .filter(alert => alert.at >= request.since)
      .map(alert => ({
        ...alert,
        leftOut: drills.explain(alert, alert.silencedBy) ? 'drill' : undefined,
        claimedBy: claims.of(alert, this.mapping.servicesOf(alert)[0]),
      }));
  }

  private async firing({
    warnings,
    signal,
  }: AlertRequest): Promise<SilencedAlert[]> {
    const items = await getPage(
      this.http,
      '/api/v2/alerts',
      { signal },
      z.array(z.unknown()),
    );
    warnings.add(
      'Alertmanager keeps no history, so only the alerts that are firing now were read. Set history.url to a Prometheus for those that have ended.',
    );
    return parseItems(items, alertSchema, warnings).map(
      ({ labels, startsAt, status }) => ({
        id: episodeId(labels, startsAt),
        title: labels.alertname ?? '',
        at: startsAt,
        open: status?.state !== 'resolved',
        labels,
        silencedBy: status?.silencedBy,
      }),
    );
  }

  private async drillSilences({
    warnings,
    signal,
  }: AlertRequest): Promise<DrillSilences> {
    try {
      return await DrillSilences.read(this.http, signal);
    } catch (error) {
      // A gateway may pass on alerts only. Any other failure is passing, and must not let a drill's alerts in.
      if (!(error instanceof HttpError) || error.status !== 404) throw error;
      warnings.add(
        `${this.http.label} does not list its silences, so alerts of drills cannot be told by them.`,
      );
      return new DrillSilences([]);
    }
  }
}
