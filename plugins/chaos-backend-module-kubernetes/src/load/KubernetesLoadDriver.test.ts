import { serve, waitFor } from '@faultline/test-support';
import { namespaceObject, runningService } from '../__testUtils__/objects';
import { StandInCluster } from '../__testUtils__/StandInCluster';

const SECRET = 'marker-header-secret';
const signal = new AbortController().signal;
const drillId = '0a1b2c3d-0000-4000-8000-000000000000';
const plan = (namespace = 'shop') => ({
  drillId,
  rps: 20,
  timeoutMs: 5000,
  deadline: new Date(Date.now() + 60_000).toISOString(),
  requests: [
    {
      to: { service: 'cart', namespace, name: 'cart' },
      method: 'GET',
      path: '/',
      weight: 1,
      headers: { authorization: SECRET },
    },
  ],
});
// The pod's clock is decades behind ours.
const tickLine = sent =>
  `${JSON.stringify({
    at: sent,
    durationMs: 500,
    sent,
    succeeded: sent,
    failed: 0,
    latenciesMs: [1],
    failures: {},
  })}\n`;

let cluster;
let load;
let containerState;
let writeLog;
let misbehave;
const stored = kind => cluster.objects.filter(object => object.kind === kind);

beforeEach(async () => {
  cluster = await StandInCluster.start();
  cluster.objects = [namespaceObject('shop'), ...runningService('cart')];
  containerState = { running: {} };
  writeLog = response => response.write(tickLine(1));
  misbehave = () => false;
  cluster.intercept = (call, response) => {
    if (call.url.includes('/log?')) writeLog(response);
    else if (call.url.includes('job-name')) {
      const status = {
        containerStatuses: [{ name: 'load', state: containerState }],
      };
      response.end(
        JSON.stringify({ items: [{ metadata: { name: 'load-1' }, status }] }),
      );
    } else return misbehave(call, response);
    return true;
  };
  ({ load } = await cluster.environment({ toolboxImage: 'toolbox:1' }));
});
afterEach(() => cluster.close());

it('keeps headers in a Secret that goes with the Job, and gives the Job a deadline', async () => {
  const run = await load.start(plan(), signal);
  const [[job], [secret]] = [stored('Job'), stored('Secret')];
  expect(JSON.stringify(job)).not.toContain(SECRET);
  expect(job.spec.activeDeadlineSeconds).toBeLessThanOrEqual(65);
  expect(secret.metadata.ownerReferences).toMatchObject([
    { uid: job.metadata.uid },
  ]);
  expect(JSON.parse(secret.stringData['order.json'])).toMatchObject({
    baseUrls: { 'shop/cart': 'http://127.0.0.1:80' },
    plan: {
      requests: [
        { headers: { authorization: SECRET, host: 'cart.shop.svc:80' } },
      ],
    },
  });
  await run.stop();
  await run.stop();
  expect(
    cluster.calls.filter(({ method }) => method === 'DELETE'),
  ).toMatchObject([
    { url: expect.stringContaining('propagationPolicy=Background') },
  ]);
});

it('names no user, and is admitted as its receiver is, or as configured', async () => {
  const inherited = {
    imagePullSecrets: [{ name: 'registry' }],
    tolerations: [{ key: 'spot', operator: 'Exists' }],
  };
  Object.assign(stored('Deployment')[0].spec.template.spec, inherited);
  const job = {
    labels: { team: 'qa', 'faultline/drill': 'other' },
    annotations: { 'linkerd.io/inject': 'disabled' },
    nodeSelector: { pool: 'test' },
  };
  ({ load } = await cluster.environment({
    toolboxImage: 'toolbox:1',
    load: { job },
  }));
  const run = await load.start(plan(), signal);
  const { template } = stored('Job')[0].spec;
  await run.stop();
  expect(template).toMatchObject({
    metadata: {
      labels: { team: 'qa', 'faultline/drill': drillId },
      annotations: job.annotations,
    },
    spec: { ...inherited, nodeSelector: job.nodeSelector },
  });
  expect(JSON.stringify(template)).not.toContain('runAsUser');
});

it('puts secrets only in the namespace that they are for', async () => {
  cluster.objects.push(
    namespaceObject('mine'),
    ...runningService('cart', 'mine'),
  );
  ({ load } = await cluster.environment({
    toolboxImage: 'toolbox:1',
    namespaces: ['shop', 'mine'],
  }));
  const requests = [
    plan('mine').requests[0],
    { ...plan().requests[0], hasSecretHeaders: true },
  ];
  const run = await load.start({ ...plan(), requests }, signal);
  await run.stop();
  expect(stored('Secret')).toMatchObject([{ metadata: { namespace: 'shop' } }]);
  requests[0].hasSecretHeaders = true;
  expect(await load.check({ ...plan(), requests }, signal)).toMatchObject([
    {
      passed: false,
      message: expect.stringContaining('secrets for mine and shop'),
    },
  ]);
});

it('learns from a dry run that a policy refuses the Job', async () => {
  misbehave = ({ url }, response) =>
    url.includes('dryRun=All') &&
    !!response.writeHead(403).end('{"message":"needs the label team"}');
  expect(await load.check(plan(), signal)).toContainEqual(
    expect.objectContaining({
      passed: false,
      message: expect.stringContaining('needs the label team'),
      remedy: expect.stringContaining('load.job'),
    }),
  );
});

it('gives each tick once, by our clock, across a dropped log connection', async () => {
  const startedAt = Date.now();
  writeLog = first => {
    writeLog = second =>
      second.write(`${tickLine(1)}(node:1) Warning\n${tickLine(2)}`);
    first.write(`${tickLine(1)}{"at":`, () => first.destroy());
  };
  const run = await load.start(plan(), signal);
  const ticks = [];
  await waitFor('the second tick', () => ticks.push(...run.takeTicks()) >= 2);
  await run.stop();
  expect(ticks.map(({ sent }) => sent)).toEqual([1, 2]);
  expect(ticks[0].at).toBeGreaterThanOrEqual(startedAt - 1);
});

describe('removes the Job and names the cause when', () => {
  it.each([
    [
      'the image cannot be pulled',
      () => (containerState = { waiting: { reason: 'ErrImagePull' } }),
      /ErrImagePull.*toolboxImage/,
    ],
    [
      'the program ends at once',
      () =>
        (writeLog = response => response.end('The load has no requests.\n')),
      /sent nothing: The load has no requests/,
    ],
    [
      'a policy refuses the Secret and quotes it',
      () =>
        (misbehave = ({ body }, response) =>
          body?.kind === 'Secret' &&
          !!response.writeHead(403).end(JSON.stringify({ message: SECRET }))),
      /403 to the load's Secret/,
    ],
    [
      'the reply to the create is lost',
      () =>
        (misbehave = ({ body }, response) => {
          if (body?.kind !== 'Job') return false;
          cluster.objects.push({
            ...body,
            metadata: { ...body.metadata, namespace: 'shop' },
          });
          return !!response.destroy();
        }),
      /Cannot reach/,
    ],
  ])('%s', async (_, arrange, cause) => {
    arrange();
    const { message } = await load.start(plan(), signal).catch(error => error);
    expect(message).toMatch(cause);
    expect(message).not.toContain(SECRET);
    expect(cluster.calls.some(({ body }) => body?.kind === 'Job')).toBe(true);
    expect(stored('Job')).toEqual([]);
  });
});

it.each([
  ['unlabelled', 'lacks the label'],
  ['unconfigured', "not among this environment's namespaces"],
])('sends nothing to an %s namespace', async (namespace, cause) => {
  cluster.objects.push(
    namespaceObject('unlabelled', {}),
    namespaceObject('unconfigured'),
  );
  cluster.objects.push(...runningService('cart', namespace));
  ({ load } = await cluster.environment({
    toolboxImage: 'toolbox:1',
    namespaces: ['shop', 'unlabelled'],
  }));
  expect(await load.check(plan(namespace), signal)).toContainEqual(
    expect.objectContaining({ id: 'load-namespace', passed: false }),
  );
  await expect(load.start(plan(namespace), signal)).rejects.toThrow(cause);
  expect(stored('Job')).toEqual([]);
});

it('says what to configure where there is neither an image nor a URL', async () => {
  ({ load } = await cluster.environment());
  expect(await load.check(plan(), signal)).toMatchObject([
    {
      passed: false,
      remedy: expect.stringContaining('chaos.environments.test.toolboxImage'),
    },
  ]);
});

it('refuses more than port-forwards carry, and prefers a Job to them', async () => {
  const config = { load: { portForward: true } };
  const spike = { ...plan(), profile: [20, 51] };
  ({ load } = await cluster.environment(config));
  expect((await load.check(plan(), signal)).every(each => each.passed)).toBe(
    true,
  );
  expect(await load.check(spike, signal)).toMatchObject([{ passed: false }]);
  await expect(load.start(spike, signal)).rejects.toThrow('up to 50 requests');
  ({ load } = await cluster.environment({
    ...config,
    toolboxImage: 'toolbox:1',
  }));
  expect((await load.check(spike, signal)).every(each => each.passed)).toBe(
    true,
  );
});

it('sends from the backend to a configured URL', async () => {
  const received = [];
  const cart = await serve((request, response) =>
    response.end(String(received.push(request.headers.authorization))),
  );
  ({ load } = await cluster.environment({
    toolboxImage: 'toolbox:1',
    load: { urls: { cart: cart.url } },
  }));
  const run = await load.start(plan(), signal);
  await waitFor('a successful tick', () =>
    run.takeTicks().some(({ succeeded }) => succeeded),
  );
  await load.remove(drillId, signal);
  await cart.close();
  expect(received[0]).toBe(SECRET);
  expect(stored('Job')).toEqual([]);
});
