import { Config } from '@backstage/config';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import { labelsSchema } from '../../incidents/Alert';

/** How one product serves Opsgenie's alerts. Its successors kept their fields and their search. */
export interface AlertApi {
  http: HttpClient;
  path: string;
  /** The name of the parameter for a page's length. */
  limit: string;
  page: z.ZodType<{ items: unknown[]; next?: string }>;
  /** The labels that only a single alert has, and no list. */
  details: z.ZodType<Record<string, string>>;
}

const items = z.array(z.unknown());
const entity = z.string().catch('');

export function opsgenieApi(config: Config): AlertApi {
  return {
    http: HttpClient.fromConfig(config, {
      service: 'Opsgenie',
      defaultUrl: 'https://api.opsgenie.com',
      authorization: token => `GenieKey ${token}`,
      timeoutSeconds: 30,
    }),
    path: '/v2/alerts',
    limit: 'limit',
    page: z
      .object({ data: items, paging: labelsSchema })
      .transform(({ data, paging }) => ({ items: data, next: paging.next })),
    details: z
      .object({ data: z.object({ entity, details: labelsSchema }) })
      .transform(({ data }) => ({ entity: data.entity, ...data.details })),
  };
}

function atlassianApi(
  config: Config,
  service: string,
  base: (cloudId: string) => string,
): AlertApi {
  return {
    http: HttpClient.fromConfig(config, {
      service,
      defaultUrl: 'https://api.atlassian.com',
      timeoutSeconds: 30,
    }),
    path: `${base(encodeURIComponent(config.getString('cloudId')))}/v1/alerts`,
    limit: 'size',
    page: z
      .object({ values: items, links: labelsSchema })
      .transform(({ values, links }) => ({ items: values, next: links.next })),
    details: z
      .object({ entity, extraProperties: labelsSchema })
      .transform(alert => ({ entity: alert.entity, ...alert.extraProperties })),
  };
}

export function jiraServiceManagementApi(config: Config): AlertApi {
  return atlassianApi(
    config,
    'Jira Service Management',
    id => `/jsm/ops/api/${id}`,
  );
}

export function compassApi(config: Config): AlertApi {
  return atlassianApi(config, 'Compass', id => `/compass/cloud/${id}/ops`);
}
