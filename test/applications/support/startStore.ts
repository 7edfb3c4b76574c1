import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort, waitFor } from '@faultline/test-support';
import { groupBy } from 'lodash';
import { stringify } from 'yaml';
import { installed, Program } from './Program';

export type StoreKind = 'prometheus' | 'victoria-metrics';

export interface Store {
  url: string;
  /** Resolves once a query shows every target as scraped. */
  untilScraped(): Promise<unknown>;
  stop(): Promise<void>;
}

/** Debian's Prometheus or VictoriaMetrics, which scrapes each page under its job. */
export async function startStore(
  kind: StoreKind,
  pages: { job: string; url: string }[],
  folder: string,
  intervalSeconds = 15,
): Promise<Store> {
  const port = await freePort();
  const [config, data] = [join(folder, `${kind}.yaml`), join(folder, kind)];
  const jobs = Object.entries(groupBy(pages, 'job'));
  await writeFile(
    config,
    stringify({
      global: { scrape_interval: `${intervalSeconds}s` },
      scrape_configs: jobs.map(([job, members]) => ({
        job_name: job,
        static_configs: members.map(({ url }) => ({
          targets: [new URL(url).host],
          labels: { __metrics_path__: new URL(url).pathname },
        })),
      })),
    }),
  );
  const flags =
    kind === 'prometheus'
      ? [
          `--config.file=${config}`,
          '--web.enable-remote-write-receiver',
          `--storage.tsdb.path=${data}`,
          `--web.listen-address=127.0.0.1:${port}`,
        ]
      : [
          `-promscrape.config=${config}`,
          `-storageDataPath=${data}`,
          `-httpListenAddr=127.0.0.1:${port}`,
        ];
  const program = await Program.start(
    { command: [`${await installed('stores')}/usr/bin/${kind}`, ...flags] },
    port,
  );
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    untilScraped: () =>
      waitFor(
        `${kind} to scrape its targets`,
        async () => {
          const reply = await fetch(`${url}/api/v1/query?query=up==1`);
          return (await reply.json()).data.result.length === pages.length;
        },
        { intervalMs: 1000, timeoutMs: 120_000 },
      ),
    stop: () => program.stop(),
  };
}
