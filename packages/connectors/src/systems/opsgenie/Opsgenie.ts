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
import { getPage, PAGE_SIZE, readAllPages } from '../../incidents/paging';

const SELECTOR = 'opsgenie.com/component-selector';
const ONE_TAG = /^tag\s*[:=]\s*(?:"([^"*\\]+)"|([\w.:-]+))$/;
const MAX_OFFSET = 20_000 - 2 * PAGE_SIZE;

const pageSchema = z.object({
  data: z.array(z.unknown()),
  paging: labelsSchema,
});
const alertSchema = z.object({
  id: z.string(),
  message: z.string().catch(''),
  createdAt: timeSchema,
  status: z.string().catch(''),
  priority: z.string().catch(''),
  entity: z.string().catch(''),
  tags: z.array(z.string()).catch([]),
  details: labelsSchema,
});

/** `service:cart` is the label `service`. A tag without a value is a label with the value `true`. */
function toLabel(tag: string): [string, string] {
  const [, name = tag, value = 'true'] =
    /^(.+?)\s*[:=]\s*(.+)$/.exec(tag) ?? [];
  return [name, value];
}

export class Opsgenie implements AlertSystem {
  private readonly http: HttpClient;
  private readonly query?: string;

  constructor(config: Config) {
    this.http = HttpClient.fromConfig(config, {
      service: 'Opsgenie',
      defaultUrl: 'https://api.opsgenie.com',
      authorization: token => `GenieKey ${token}`,
      timeoutSeconds: 30,
    });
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
    return alerts;
  }

  private search(
    { since, warnings, signal }: AlertRequest,
    { selector, byTag }: { selector?: string; byTag?: Map<string, string[]> },
  ): Promise<Alert[]> {
    const filters = [this.query, selector].flatMap(text =>
      text ? `(${text})` : [],
    );
    return readAllPages(
      this.http,
      { since, maxOffset: MAX_OFFSET },
      async (from, offset) => {
        const query = {
          query: [`createdAt >= ${Number(from)}`, ...filters].join(' AND '),
          sort: 'createdAt',
          order: 'asc',
          limit: PAGE_SIZE,
          offset,
        };
        const page = await getPage(
          this.http,
          '/v2/alerts',
          { query, signal },
          pageSchema,
        );
        const alerts = parseItems(page.data, alertSchema, warnings).map(
          alert => ({
            id: alert.id,
            title: alert.message,
            at: alert.createdAt,
            open: alert.status === 'open',
            labels: {
              priority: alert.priority,
              entity: alert.entity,
              ...alert.details,
              ...Object.fromEntries(alert.tags.map(toLabel)),
            },
            claimedBy: alert.tags.flatMap(
              tag => byTag?.get(tag.toLowerCase()) ?? [],
            ),
          }),
        );
        return {
          alerts,
          hasMore: Boolean(page.paging.next) && page.data.length > 0,
        };
      },
    );
  }
}
