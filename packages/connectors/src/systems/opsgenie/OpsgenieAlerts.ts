import { Config } from '@backstage/config';
import pLimit from 'p-limit';
import { z } from 'zod';
import { labelsOfTags } from '../../formats/incidents/classify';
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
import { AlertMapping } from '../../incidents/AlertMapping';
import { getPage, PAGE_SIZE, readAllPages } from '../../incidents/paging';
import { AlertApi } from './products';

const SELECTOR = 'opsgenie.com/component-selector';
const ONE_TAG = /^tag\s*[:=]\s*(?:"([^"*\\]+)"|([\w.:-]+))$/;
const MAX_OFFSET = 20_000 - 2 * PAGE_SIZE;
const MAX_LOOKUPS = 500;
const CONCURRENT_LOOKUPS = 4;

const alertSchema = z.object({
  id: z.string(),
  alias: z.string().catch(''),
  message: z.string().catch(''),
  createdAt: timeSchema,
  status: z.string().catch(''),
  priority: z.string().catch(''),
  entity: z.string().catch(''),
  tags: z.array(z.string()).catch([]),
  details: labelsSchema,
  extraProperties: labelsSchema,
});

type ListedAlert = Alert & { alias: string };

/** The alerts of Opsgenie, or of one of its successors. */
export class OpsgenieAlerts implements AlertSystem {
  private readonly query?: string;

  constructor(
    private readonly api: AlertApi,
    config: Config,
    private readonly mapping: AlertMapping,
  ) {
    this.query = config.getOptionalString('query');
  }

  async list(request: AlertRequest): Promise<Alert[]> {
    // Most selectors are one tag, which needs no search of its own.
    const byTag = new Map<string, string[]>();
    const searches = new Map<string, string[]>();
    for (const [selector, ids] of servicesByAnnotation(
      request.services,
      SELECTOR,
    )) {
      const [, quotedTag, tag = quotedTag] = ONE_TAG.exec(selector) ?? [];
      if (tag) addClaim(byTag, tag.toLowerCase(), ids);
      else searches.set(selector, ids);
    }
    const alerts = await this.search(request, { byTag });
    const byAlert = new Map<string, string[]>();
    for (const [selector, ids] of searches) {
      try {
        for (const { id } of await this.search(request, { selector }))
          addClaim(byAlert, id, ids);
      } catch (error) {
        if (
          !(error instanceof HttpError) ||
          ![400, 422].includes(error.status!)
        )
          throw error;
        request.warnings.add(
          `The ${SELECTOR} of ${ids.join(', ')} is not a valid search. ${
            error.problem
          }`,
        );
      }
    }
    alerts.forEach(alert =>
      alert.claimedBy?.push(...(byAlert.get(alert.id) ?? [])),
    );
    await this.addDetails(alerts, request);
    return alerts;
  }

  /** Fetches the alerts that name no service in the list, the newest first. One stands for all with its alias. */
  private async addDetails(
    alerts: ListedAlert[],
    { warnings, signal }: AlertRequest,
  ): Promise<void> {
    const { http, path, details } = this.api;
    const unplaced = alerts.filter(
      alert =>
        !alert.claimedBy?.length &&
        !this.mapping.whyLeftOut(alert) &&
        this.mapping.servicesOf(alert).length === 0,
    );
    const groups = [
      ...Map.groupBy(
        unplaced.reverse(),
        each => each.alias || each.id,
      ).values(),
    ];
    if (groups.length > MAX_LOOKUPS)
      warnings.add(
        `Of ${groups.length} alerts without a service in their tags, the details of the newest ${MAX_LOOKUPS} were read. Tag them as service:NAME, or narrow the query.`,
      );
    const limit = pLimit(CONCURRENT_LOOKUPS);
    const complete = async (group: ListedAlert[]): Promise<void> => {
      const found = await getPage(
        http,
        `${path}/${encodeURIComponent(group[0].id)}`,
        { signal },
        details.catch({}),
      ).catch((error: HttpError): Alert['labels'] => {
        // It may have been deleted since.
        if (error.status === 404) return {};
        throw error;
      });
      for (const alert of group)
        alert.labels = {
          ...found,
          ...alert.labels,
          entity: found.entity ?? '',
        };
    };
    await Promise.all(
      groups.slice(0, MAX_LOOKUPS).map(group => limit(() => complete(group))),
    ).finally(limit.clearQueue);
  }

  private search(
    { since, warnings, signal }: AlertRequest,
    { selector, byTag }: { selector?: string; byTag?: Map<string, string[]> },
  ): Promise<ListedAlert[]> {
    const { http, path, limit } = this.api;
    const filters = [this.query, selector].flatMap(text =>
      text ? `(${text})` : [],
    );
    return readAllPages(
      http,
      { since, maxOffset: MAX_OFFSET },
      async (from, offset) => {
        const query = {
          query: [`createdAt >= ${Number(from)}`, ...filters].join(' AND '),
          sort: 'createdAt',
          order: 'asc',
          [limit]: PAGE_SIZE,
          offset,
        };
        const page = await getPage(
          http,
          path,
          { query, signal },
          this.api.page,
        );
        const alerts = parseItems(page.items, alertSchema, warnings).map(
          alert => ({
            id: alert.id,
            alias: alert.alias,
            title: alert.message,
            at: alert.createdAt,
            open: ['open', 'acked', 'snoozed'].includes(alert.status),
            labels: {
              priority: alert.priority,
              entity: alert.entity,
              ...alert.details,
              ...alert.extraProperties,
              ...labelsOfTags(alert.tags),
            },
            claimedBy: alert.tags.flatMap(
              tag => byTag?.get(tag.toLowerCase()) ?? [],
            ),
          }),
        );
        return {
          alerts,
          hasMore: Boolean(page.next) && page.items.length > 0,
        };
      },
    );
  }
}
