import { Config } from '@backstage/config';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import { HttpError } from '../../http/HttpError';
import {
  addClaim,
  Alert,
  AlertRequest,
  AlertSystem,
  labelsSchema,
  parseItems,
  servicesByAnnotation,
  timeSchema,
} from '../../incidents/Alert';
import { getPage, Page, PAGE_SIZE, readAllPages } from '../../incidents/paging';

const SERVICE_ID = 'pagerduty.com/service-id';
const INTEGRATION_KEY = 'pagerduty.com/integration-key';
const ACCOUNT = 'pagerduty.com/account';
const HEADERS = { accept: 'application/vnd.pagerduty+json;version=2' };
/** Within the six months that one list may span. */
const MAX_RANGE_MS = 180 * 86_400_000;
const MAX_OFFSET = 10_000 - PAGE_SIZE;

const pageSchema = z.object({
  incidents: z.array(z.unknown()),
  more: z.boolean().default(false),
});
const servicesSchema = z.object({
  services: z.array(z.object({ id: z.string() })),
});
const incidentSchema = z.object({
  id: z.string(),
  title: z.string().catch(''),
  created_at: timeSchema,
  status: z.string().catch(''),
  urgency: z.string().catch(''),
  service: labelsSchema,
  priority: labelsSchema,
  resolve_reason: labelsSchema,
});

export class PagerDuty implements AlertSystem {
  private readonly http: HttpClient;
  private readonly account?: string;
  private readonly teamIds?: string[];

  constructor(config: Config) {
    this.http = HttpClient.fromConfig(config, {
      service: 'PagerDuty',
      defaultUrl: 'https://api.pagerduty.com',
      authorization: token => `Token token=${token}`,
      timeoutSeconds: 30,
    });
    this.account = config.getOptionalString('account');
    this.teamIds = config.getOptionalStringArray('teamIds');
  }

  async list(request: AlertRequest): Promise<Alert[]> {
    const claims = await this.claims(request);
    const now = Date.now();
    const ranges: Alert[][] = [];
    for (
      let start = Number(request.since);
      start < now;
      start += MAX_RANGE_MS
    ) {
      const until = new Date(Math.min(start + MAX_RANGE_MS, now));
      ranges.push(
        await readAllPages(
          this.http,
          { since: new Date(start), maxOffset: MAX_OFFSET },
          (since, offset) =>
            this.readPage({ ...request, since }, { until, offset, claims }),
        ),
      );
    }
    // Two ranges share their boundary, and an incident that was merged into another would count twice.
    const byId = new Map(ranges.flat().map(alert => [alert.id, alert]));
    return [...byId.values()].map(alert =>
      alert.labels.resolve_reason === 'merge_resolve_reason'
        ? { ...alert, leftOut: 'merged' }
        : alert,
    );
  }

  private async readPage(
    { since, warnings, signal }: AlertRequest,
    {
      until,
      offset,
      claims,
    }: { until: Date; offset: number; claims: Map<string, string[]> },
  ): Promise<Page> {
    const query = {
      since: since.toISOString(),
      until: until.toISOString(),
      time_zone: 'UTC',
      sort_by: 'created_at:asc',
      'team_ids[]': this.teamIds,
      limit: PAGE_SIZE,
      offset,
    };
    const page = await getPage(
      this.http,
      '/incidents',
      { query, headers: HEADERS, signal },
      pageSchema,
    );
    const alerts = parseItems(page.incidents, incidentSchema, warnings).map(
      incident => ({
        id: incident.id,
        title: incident.title,
        at: incident.created_at,
        open: ['triggered', 'acknowledged'].includes(incident.status),
        labels: {
          service: incident.service.summary ?? '',
          service_id: incident.service.id ?? '',
          priority: incident.priority.summary ?? incident.priority.name ?? '',
          urgency: incident.urgency,
          resolve_reason: incident.resolve_reason.type ?? '',
        },
        claimedBy: claims.get(incident.service.id),
      }),
    );
    return { alerts, hasMore: page.more && page.incidents.length > 0 };
  }

  /** Our services by the id of theirs. */
  private async claims({
    services,
    warnings,
    signal,
  }: AlertRequest): Promise<Map<string, string[]>> {
    const inAccount = services.filter(
      ({ annotations }) =>
        !this.account ||
        (annotations[ACCOUNT] ?? this.account) === this.account,
    );
    const claims = servicesByAnnotation(inAccount, SERVICE_ID);
    const withoutId = inAccount.filter(
      ({ annotations }) => !annotations[SERVICE_ID],
    );
    for (const [key, ids] of servicesByAnnotation(withoutId, INTEGRATION_KEY)) {
      const serviceId = await this.serviceOfKey(key, signal);
      if (serviceId) addClaim(claims, serviceId, ids);
      else
        warnings.add(
          `No PagerDuty service was found for the integration key of ${ids.join(
            ', ',
          )}. Annotate it with ${SERVICE_ID}.`,
        );
    }
    return claims;
  }

  private async serviceOfKey(
    key: string,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const call = { query: { query: key }, headers: HEADERS, signal };
    try {
      const { services } = await getPage(
        this.http,
        '/services',
        call,
        servicesSchema,
      );
      return services.length === 1 ? services[0].id : undefined;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      // A token may be allowed to read incidents only.
      if (error.status === 400 || error.status === 403) return undefined;
      throw new HttpError(
        error.problem.replaceAll(key, '***'),
        error.remedy,
        error.status,
      );
    }
  }
}
