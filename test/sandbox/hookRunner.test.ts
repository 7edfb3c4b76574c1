import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { hookRunnerProvider } from '@faultline/plugin-chaos-backend-module-hook';
import { sandboxEnvironmentProvider } from '@faultline/plugin-chaos-backend-module-sandbox';
import { Environment, FaultRequest } from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testRequest,
} from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { startSandbox } from '../support/sandbox';

const signal = new AbortController().signal;
const logger = mockServices.logger.mock();

describe("the hook runner on the shop's agent", () => {
  let sandbox: Awaited<ReturnType<typeof startSandbox>>;
  let config: ConfigReader;
  let environment: Environment;
  let assistant: FaultRequest['target'];

  const createRunner = () =>
    hookRunnerProvider.create({
      name: 'hook',
      config: config.getConfig('runners.hook'),
      environment,
      logger,
    })!;
  const request = (name: string) =>
    testRequest(assistant, { type: 'application', name });

  async function ask() {
    const reply = await fetch(
      `${sandbox.urls.assistant}/answer?question=kettle`,
    );
    return `${reply.status} ${await reply.text()}`;
  }

  async function inject(name: string) {
    const runner = createRunner();
    const { state } = await runner.prepare(request(name), signal);
    await runner.inject(state, signal);
    return {
      observe: () => runner.observe(state, signal),
      remove: () => runner.remove(state, signal),
    };
  }

  beforeAll(async () => {
    sandbox = await startSandbox({
      variant: 'weak',
      services: ['assistant', 'model-provider', 'product-catalog', 'currency'],
      replicas: { 'product-catalog': 1 },
    });
    config = new ConfigReader(sandbox.environmentConfig);
    environment = await sandboxEnvironmentProvider.create({
      name: 'sandbox',
      config,
      logger,
    });
    const service = { id: 'assistant', annotations: {} };
    assistant = {
      service,
      deployment: (await environment.find(service, signal))!,
    };
    await waitFor('an answer', async () => (await ask()).startsWith('200'));
  });
  afterAll(() => sandbox?.stop());

  it('deadlocks a run, counts it, and lets it finish on removal', async () => {
    const healthy = await ask();
    const fault = await inject('deadlock');
    const answer = ask();
    await waitFor(
      'the run to meet the fault',
      async () => (await fault.observe()).hits === 1,
    );
    // The agent has answered the hook since, so it is alive and only the run is stuck.
    expect(
      await Promise.race([answer, fault.observe().then(() => 'stuck')]),
    ).toBe('stuck');
    await fault.remove();
    expect(await answer).toBe(healthy);
  });

  it.each(['stale-context', 'corrupt-messages'])(
    'changes the answer with %s, until it is removed',
    async name => {
      const healthy = await ask();
      const fault = await inject(name);
      expect(await ask()).not.toBe(healthy);
      expect((await fault.observe()).hits).toBeGreaterThan(0);
      await fault.remove();
      expect(await ask()).toBe(healthy);
    },
  );

  describeRunnerConformance(
    'The hook runner',
    { ownDeadlineSeconds: 4 },
    () => {
      const endpoint = config.getConfigArray('runners.hook.endpoints')[0];
      const token = endpoint.getString('token');
      const faults = async () =>
        (
          await fetch(`${endpoint.getString('url')}/faults`, {
            headers: { authorization: `Bearer ${token}` },
          })
        ).json();
      // These two hide each other in the answers, so each is told by the agent's count of runs that met it.
      const fault = (name: string) => ({
        request: request(name),
        async isFelt() {
          await ask();
          return (await faults()).active.some(
            (active: any) => active.name === name && active.hits > 0,
          );
        },
      });
      return {
        createRunner,
        faults: [fault('stale-context'), fault('corrupt-messages')],
        snapshot: faults,
        secrets: [token],
      };
    },
  );
});
