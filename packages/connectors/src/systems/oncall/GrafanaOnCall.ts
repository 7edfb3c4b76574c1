import { Config } from '@backstage/config';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import {
  Alert,
  AlertRequest,
  AlertSystem,
  labelsSchema,
  parseItems,
  timeSchema,
} from '../../incidents/Alert';
import { getPage, PAGE_SIZE, readAllPages } from '../../incidents/paging';

const pageSchema = z.object({
  results: z.array(z.unknown()),
  next: z.string().nullish(),
});
const named = z.object({ name: z.string() });
/** The labels in what Alertmanager, Grafana or a plain webhook sent. */
const sentSchema = z
  .object({ payload: z.looseObject({}) })
  .transform(
    ({ payload }) =>
      Object.assign(
        {},
        ...[payload, payload.labels, payload.commonLabels].map(part =>
          labelsSchema.parse(part),
        ),
      ) as Record<string, string>,
  )
  .catch({});
const groupSchema = z
  .object({
    id: z.string(),
    title: z.string().catch(''),
    created_at: timeSchema.optional(),
    received_at: timeSchema.optional(),
    resolved_at: z.string().nullish(),
    state: z.string().catch(''),
    labels: z.array(z.object({ key: named, value: named })).catch([]),
    last_alert: sentSchema,
    alerts: z.array(sentSchema).catch([]),
  })
  .refine(group => group.created_at ?? group.received_at, {
    path: ['created_at'],
  });

/** The API refuses a fraction or a `Z`. */
const toFilterTime = (time: Date) => time.toISOString().slice(0, 19);

export class GrafanaOnCall implements AlertSystem {
  private readonly http: HttpClient;
  private readonly headers: Record<string, string>;
  private readonly teamId?: string;

  constructor(config: Config) {
    this.http = HttpClient.fromConfig(config, {
      service: 'Grafana OnCall',
      authorization: token => token,
      timeoutSeconds: 30,
    });
    const grafanaUrl = config.getOptionalString('grafanaUrl');
    this.headers = grafanaUrl ? { 'x-grafana-url': grafanaUrl } : {};
    this.teamId = config.getOptionalString('teamId');
  }

  list({ since, warnings, signal }: AlertRequest): Promise<Alert[]> {
    // The list is newest first, so a fixed end keeps new alerts from shifting the pages.
    const range = `${toFilterTime(since)}_${toFilterTime(new Date())}`;
    return readAllPages(this.http, { since }, async (_, offset) => {
      const query = {
        started_at: range,
        team_id: this.teamId,
        perpage: PAGE_SIZE,
        page: offset / PAGE_SIZE + 1,
      };
      const call = { query, headers: this.headers, signal };
      const page = await getPage(
        this.http,
        '/api/v1/alert_groups/',
        call,
        pageSchema,
      );
      const alerts = parseItems(page.results, groupSchema, warnings).map(
        group => ({
          id: group.id,
          title: group.title,
          at: (group.created_at ?? group.received_at)!,
          open: group.state !== 'resolved' && !group.resolved_at,
          labels: {
            ...group.alerts[0],
            ...group.last_alert,
            ...Object.fromEntries(
              group.labels.map(({ key, value }) => [key.name, value.name]),
            ),
          },
        }),
      );
      return { alerts, hasMore: Boolean(page.next) && page.results.length > 0 };
    });
  }
}
