import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, serve, waitFor } from '@faultline/test-support';
import { stringify } from 'yaml';

const PROGRAMS = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'faultline',
);

export interface Monitoring {
  urls: { prometheus: string; alertmanager: string };
  /** What Alertmanager holds now. */
  held(): Promise<
    { labels: Record<string, string>; status: { state: string } }[]
  >;
  stop(): Promise<void>;
}

/** The lab's own Prometheus and Alertmanager on loopback, with other rules than the lab's. They scrape one page each second. */
export async function startMonitoring(
  rulesFile: string,
  metricsPage: () => string,
): Promise<Monitoring> {
  const programs: ChildProcess[] = [];
  const urls = { prometheus: '', alertmanager: '' };
  const folder = await mkdtemp(join(tmpdir(), 'faultline-monitoring-'));
  const page = await serve(async (_, response) => {
    response.setHeader('content-type', 'text/plain').end(metricsPage());
  });

  async function start(
    name: keyof typeof urls,
    [program, ...args]: string[],
    config: object,
    flags: string[],
  ): Promise<string> {
    const address = `127.0.0.1:${await freePort()}`;
    await writeFile(join(folder, `${name}.yaml`), stringify(config));
    const all = [
      ...args,
      `--config.file=${name}.yaml`,
      `--web.listen-address=${address}`,
      ...flags,
    ];
    programs.push(spawn(program, all, { cwd: folder, stdio: 'ignore' }));
    urls[name] = `http://${address}`;
    await waitFor(name, async () => (await fetch(`${urls[name]}/-/ready`)).ok, {
      timeoutMs: 60_000,
    });
    return address;
  }

  async function stop(): Promise<void> {
    const running = programs.filter(
      ({ exitCode, signalCode }) => exitCode === null && signalCode === null,
    );
    await Promise.all(
      running.map(program => program.kill('SIGKILL') && once(program, 'exit')),
    );
    await page.close();
    await rm(folder, { recursive: true, force: true });
  }

  try {
    const alertmanager = await start(
      'alertmanager',
      // Debian's build reads its templates from /usr/share, so it gets a private view of that folder.
      [
        'unshare',
        '--mount',
        'sh',
        '-c',
        'mount --bind "$0/share" /usr/share && exec "$0/bin/prometheus-alertmanager" "$@"',
        join(PROGRAMS, 'debian/usr'),
      ],
      { route: { receiver: 'nobody' }, receivers: [{ name: 'nobody' }] },
      ['--storage.path=silences', '--cluster.listen-address='],
    );
    const at = (address: string): object => ({
      static_configs: [{ targets: [address] }],
    });
    await start(
      'prometheus',
      [join(PROGRAMS, 'conda/bin/prometheus')],
      {
        global: {
          scrape_interval: '1s',
          external_labels: { site: 'staging', writer: 'a' },
        },
        rule_files: [rulesFile],
        alerting: {
          alertmanagers: [at(alertmanager)],
          alert_relabel_configs: [{ action: 'labeldrop', regex: 'writer' }],
        },
        scrape_configs: [{ job_name: 'pods', ...at(new URL(page.url).host) }],
      },
      // The first alerts are sent before Prometheus has found Alertmanager.
      ['--rules.alert.resend-delay=5s'],
    );
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    urls,
    held: async () =>
      (await fetch(`${urls.alertmanager}/api/v2/alerts`)).json(),
    stop,
  };
}
