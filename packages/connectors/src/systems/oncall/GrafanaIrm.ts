import { Config } from '@backstage/config';
import { z } from 'zod';
import { labelsOfTags } from '../../formats/incidents/classify';
import { HttpClient } from '../../http/HttpClient';
import {
  Alert,
  AlertRequest,
  AlertSystem,
  parseItems,
  timeSchema,
} from '../../incidents/Alert';
import { getPage, readAllPages } from '../../incidents/paging';

const PATH =
  '/api/plugins/grafana-irm-app/resources/api/v1/IncidentsService.QueryIncidentPreviews';
const QUERY = { limit: 50, orderField: 'createdTime', orderDirection: 'DESC' };

const pageSchema = z.object({
  // Go writes an empty list as null.
  incidentPreviews: z.array(z.unknown()).nullish(),
  cursor: z.object({
    nextValue: z.string().optional(),
    hasMore: z.boolean().optional(),
  }),
});
const incidentSchema = z.object({
  incidentID: z.string(),
  title: z.string().catch(''),
  createdTime: timeSchema,
  incidentStart: timeSchema.optional().catch(undefined),
  status: z.string().catch(''),
  severityLabel: z.string().catch(''),
  isDrill: z.boolean().catch(false),
  labels: z
    .array(z.object({ key: z.string().catch(''), label: z.string() }))
    .catch([]),
});

/** The incidents declared in Grafana Cloud IRM. Its alert groups are `GrafanaOnCall`'s. */
export class GrafanaIrm implements AlertSystem {
  private readonly http: HttpClient;
  private readonly queryString?: string;

  constructor(config: Config) {
    this.http = HttpClient.fromConfig(config, {
      service: 'Grafana IRM',
      timeoutSeconds: 30,
    });
    this.queryString = config.getOptionalString('query');
  }

  list({ since, warnings, signal }: AlertRequest): Promise<Alert[]> {
    const query = { ...QUERY, queryString: this.queryString };
    let cursor: z.infer<typeof pageSchema>['cursor'] | undefined;
    return readAllPages(this.http, { since }, async () => {
      const call = { json: { query, cursor }, signal };
      const page = await getPage(this.http, PATH, call, pageSchema);
      cursor = page.cursor;
      const found = parseItems(
        page.incidentPreviews ?? [],
        incidentSchema,
        warnings,
      );
      const recent = found.filter(({ createdTime }) => createdTime >= since);
      const alerts = recent.map(incident => ({
        id: incident.incidentID,
        title: incident.title,
        at: incident.incidentStart ?? incident.createdTime,
        open: incident.status === 'active',
        leftOut: incident.isDrill ? ('drill' as const) : undefined,
        labels: {
          // A label without a key of its own is under `tags`.
          ...labelsOfTags(
            incident.labels.map(({ key, label }) =>
              key && key !== 'tags' ? `${key}:${label}` : label,
            ),
          ),
          severity: incident.severityLabel,
        },
      }));
      const hasMore = Boolean(cursor.hasMore) && recent.length === found.length;
      return { alerts, hasMore };
    });
  }
}
