import { SCENARIOS, toBasicFault } from '@faultline/core';
import { waitFor } from '@faultline/test-support';
import { startSandbox } from '../support/sandbox';
import { call, driveSandbox, untilHealthy } from './sandboxDriver';

const STORE = { service: 'cart', dependency: 'cart-store' };
const PROVIDER = { service: 'assistant', dependency: 'model-provider' };
const fails = reply => reply.status >= 500 || reply.status === 0;

// The hook's own test runs workflow-deadlock.
const CASES = [
  ['store-unreachable', STORE, fails],
  ['store-latency', STORE, reply => reply.status === 200 && reply.ms >= 500],
  [
    'connection-pool-exhausted',
    STORE,
    reply => fails(reply) && /pool/i.test(reply.body),
  ],
  ['llm-timeout', PROVIDER, reply => fails(reply) && reply.ms >= 900],
  [
    'llm-rate-limit',
    PROVIDER,
    reply => fails(reply) && reply.body.includes('429'),
  ],
  [
    'llm-quota-exhausted',
    PROVIDER,
    reply => fails(reply) && reply.body.includes('429'),
  ],
  ['llm-malformed-reply', PROVIDER, fails],
];

describe('the named scenarios, on the shop', () => {
  let sandbox;
  let driver;
  const urlOf = service =>
    sandbox.urls[service] +
    (service === 'cart' ? '/carts/ann' : '/answer?question=kettle');
  const faultOf = type => toBasicFault({ type, durationSeconds: 60 });

  beforeAll(async () => {
    sandbox = await startSandbox({
      services: [
        'cart',
        'cart-store',
        'assistant',
        'model-provider',
        'product-catalog',
        'currency',
      ],
      replicas: { 'product-catalog': 1 },
    });
    driver = await driveSandbox(sandbox);
  });
  afterAll(() => sandbox?.stop());

  it('are all covered', () => {
    expect([
      ...CASES.map(([type]) => type),
      'agent-killed',
      'workflow-deadlock',
    ]).toEqual(Object.keys(SCENARIOS));
  });

  it.each(CASES)(
    '%s is felt by callers, and ends',
    async (type, aim, isFelt) => {
      const url = urlOf(aim.service);
      await untilHealthy(url);
      const seen = await driver.withFault(faultOf(type), aim, () =>
        // More calls at once than the cart's pool has connections.
        waitFor(
          `${type} to be felt`,
          async () =>
            (
              await Promise.all(Array.from({ length: 8 }, () => call(url)))
            ).some(isFelt),
          { timeoutMs: 20_000 },
        ),
      );
      expect(seen.hits).toBeGreaterThan(0);
      await untilHealthy(url);
    },
  );

  it('agent-killed ends a run that is under way', async () => {
    const url = urlOf('assistant');
    await driver.withFault(
      { type: 'latency', latencyMs: 900 },
      { service: 'model-provider' },
      async hits => {
        const run = call(url);
        await waitFor('the run to reach the model', hits, { intervalMs: 20 });
        await driver.withFault(
          faultOf('agent-killed'),
          { service: 'assistant' },
          async () => expect(fails(await run)).toBe(true),
        );
      },
    );
    await untilHealthy(url);
  });
});
