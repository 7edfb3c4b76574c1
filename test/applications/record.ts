// Records what each library serves, for the quick tests of the signal sources.
import { mkdir, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { repoPath, serve, waitFor } from '@faultline/test-support';
import { startCollector } from './support/startCollector';
import {
  Dialect,
  DIALECTS,
  Service,
  startService,
} from './support/startService';

interface Sent {
  route: string;
  count: number;
  status: number;
  note?: string;
}

const read = async (url: string) => (await fetch(url)).text();

async function save(folder: string, file: string, content: string | object) {
  const path = repoPath('packages/connectors/src/signals/__fixtures__', folder);
  await mkdir(path, { recursive: true });
  await writeFile(
    `${path}/${file}`,
    typeof content === 'string'
      ? // Some libraries describe the machine that they run on.
        content
          .replace(/"(\[\\")?\/[^ ]*?(\.js|\/node|\/\.)(\\"\])?"/g, '"/app"')
          .replaceAll(`"${hostname()}"`, '"host"')
      : `${JSON.stringify(content, null, 2)}\n`,
  );
}

async function send(url: string, plan: Sent[]): Promise<Sent[]> {
  for (const { route, count, status } of plan)
    for (let sent = 0; sent < count; sent++) {
      const reply = await fetch(url + route);
      await reply.text();
      if (reply.status !== status)
        throw new Error(
          `${url}${route} answered ${reply.status}, not ${status}.`,
        );
    }
  return plan;
}

const warmUp = ({ url, healthPath }: Service) =>
  send(url, [
    { route: healthPath, count: 2, status: 200 },
    { route: '/products/1', count: 5, status: 200 },
    { route: '/purchase', count: 3, status: 200 },
    { route: '/suggestions', count: 1, status: 200 },
  ]);

/** A dependency that answers until it is made to drop or hang. */
async function startDependency() {
  const state = { fault: '' as '' | 'drop' | 'hang' };
  const server = await serve((request, response) => {
    if (state.fault === 'drop') request.socket.destroy();
    else if (state.fault === '') response.end('product');
  });
  return { ...server, state };
}

const mix = ({ healthPath }: Service): Sent[] => [
  { route: healthPath, count: 7, status: 200 },
  { route: '/products/1', count: 40, status: 200 },
  { route: '/products/2', count: 20, status: 200 },
  { route: '/purchase', count: 25, status: 200 },
  { route: '/suggestions', count: 13, status: 200 },
  { route: '/slow', count: 3, status: 200, note: 'Each takes 700 ms.' },
  { route: '/broken', count: 5, status: 500 },
  { route: '/nowhere', count: 4, status: 404 },
];

const DROPPED: Sent = {
  route: '/purchase',
  count: 6,
  status: 503,
  note: 'The dependency could not be reached.',
};

async function recordService(dialect: Dialect): Promise<void> {
  const dependency = await startDependency();
  const service = await startService(dialect, {
    name: 'front',
    dependencyUrl: dependency.url,
  });
  // A library may count a request just after it has answered.
  const page = () => sleep(500).then(() => read(service.metricsUrl));
  try {
    await save(dialect, 'idle.txt', await page());
    await warmUp(service);
    await save(dialect, 'before.txt', await page());
    const sent = await send(service.url, mix(service));
    dependency.state.fault = 'drop';
    sent.push(...(await send(service.url, [DROPPED])));
    dependency.state.fault = 'hang';
    const note = 'Each falls back after waiting 400 ms for the dependency.';
    sent.push(
      ...(await send(service.url, [
        { route: '/suggestions', count: 2, status: 200, note },
      ])),
    );
    await save(dialect, 'after.txt', await page());
    await save(dialect, 'sent.json', sent);
  } finally {
    await Promise.all([service.stop(), dependency.close()]);
  }
}

async function recordWorkers(): Promise<void> {
  const service = await startService('gunicorn', { name: 'front' });
  const step: Sent[] = [
    { route: '/products/1', count: 18, status: 200 },
    { route: '/broken', count: 2, status: 500 },
  ];
  // A new connection for each request, as from many clients, lets either worker take it.
  const get = async (route: string) =>
    (
      await fetch(service.url + route, { headers: { connection: 'close' } })
    ).text();
  try {
    await sleep(5000);
    for (let page = 1; page <= 12; page++) {
      await Promise.all(
        step.flatMap(({ route, count }) => Array(count).fill(route)).map(get),
      );
      await sleep(500);
      await save(
        'gunicorn',
        `page-${`${page}`.padStart(2, '0')}.txt`,
        await get('/metrics'),
      );
    }
    await save('gunicorn', 'sent-before-each-page.json', step);
  } finally {
    await service.stop();
  }
}

async function recordSpanMetrics(): Promise<void> {
  const collector = await startCollector();
  const { otlpUrl } = collector;
  const back = await startService('opentelemetry', { name: 'back', otlpUrl });
  const front = await startService('opentelemetry', {
    name: 'front',
    dependencyUrl: back.url,
    otlpUrl,
  });
  // The first flush of a series reports zero, so the counts come with the second.
  const twoFlushes = () =>
    sleep(130_000).then(() => read(collector.metricsUrl));
  try {
    await save('span-metrics', 'idle.txt', await read(collector.metricsUrl));
    await warmUp(front);
    await save(
      'span-metrics',
      'first-flush.txt',
      await waitFor('a flush', () => read(collector.metricsUrl), {
        timeoutMs: 130_000,
      }),
    );
    await save('span-metrics', 'before.txt', await twoFlushes());
    const sent = {
      front: await send(front.url, mix(front)),
      back: [
        {
          route: '/products/1',
          count: 38,
          status: 200,
          note: 'Sent by front.',
        },
        ...(await send(back.url, [
          { route: '/broken', count: 9, status: 500 },
        ])),
      ],
    };
    // Its last spans leave within 5 s.
    await sleep(8000);
    await back.stop();
    sent.front.push(...(await send(front.url, [DROPPED])));
    await save('span-metrics', 'after.txt', await twoFlushes());
    await save('span-metrics', 'sent.json', sent);
  } finally {
    await Promise.all([front, back, collector].map(part => part.stop()));
  }
}

async function main(names: string[]): Promise<void> {
  for (const name of names.length
    ? names
    : [...DIALECTS, 'gunicorn', 'span-metrics']) {
    if (name === 'span-metrics') await recordSpanMetrics();
    else if (name === 'gunicorn') await recordWorkers();
    else await recordService(name as Dialect);
    console.log(`Recorded ${name}.`);
  }
}

main(process.argv.slice(2)).catch(error => {
  console.error(error);
  process.exitCode = 1;
});
