import { Config } from '@backstage/config';

export interface Page {
  path: string;
  port?: number;
}

const USUAL_PAGES: Page[] = [
  { path: '/metrics' },
  { path: '/actuator/prometheus' },
];

/** The keys of `signals` that say where a service's own page is. The signal source validates them. */
interface PageSettings extends Partial<Page> {
  type?: string;
  url?: string;
  paths?: Record<string, string>;
  ports?: Record<string, number>;
}

/** Where a service of an environment may serve its metrics, the likeliest first. */
export function readMetricsPages(environment: Config, id: string): Page[] {
  const sources = [environment.getOptional('signals') ?? []].flat();
  const own = (sources as PageSettings[]).find(
    ({ type, url }) => type === 'metrics' && !url,
  );
  const path = own?.paths?.[id] ?? own?.path;
  const port = own?.ports?.[id] ?? own?.port;
  return (path ? [{ path }] : USUAL_PAGES).map(page => ({ ...page, port }));
}
