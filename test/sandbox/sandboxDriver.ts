import { LoggerService } from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import {
  sandboxEnvironmentProvider,
  sandboxRunnerProvider,
} from '@faultline/plugin-chaos-backend-module-sandbox';
import { basicFaultSchema } from '@faultline/plugin-chaos-common';
import { FaultRequest } from '@faultline/plugin-chaos-node';
import { waitForStatus } from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { randomUUID } from 'node:crypto';
import { RunningSandbox } from '../support/sandbox';

export const signal = new AbortController().signal;

export interface Aim {
  service: string;
  dependency?: string;
  /** How many of the service's replicas: all by default. */
  count?: number;
}

/** What a user sees. The status is 0 where the connection failed. */
export async function call(url: string, init?: RequestInit) {
  const started = performance.now();
  const reply = await fetch(url, init).then(
    async response => ({
      status: response.status,
      headers: response.headers,
      body: await response.text(),
    }),
    () => ({ status: 0, headers: new Headers(), body: '' }),
  );
  return { ...reply, ms: performance.now() - started };
}

export function untilHealthy(url: string, init?: RequestInit) {
  return waitFor(
    `${url} to be healthy`,
    async () => (await call(url, init)).status === 200,
  );
}

/** Uses a sandbox as the backend does, through its environment and its runner. */
export async function driveSandbox({ environmentConfig }: RunningSandbox) {
  const options = {
    name: 'sandbox',
    config: new ConfigReader(environmentConfig),
    logger: {} as LoggerService,
  };
  const environment = await sandboxEnvironmentProvider.create(options);
  const runner = sandboxRunnerProvider.create({ ...options, environment })!;

  async function peer(id: string) {
    const service = { id, annotations: {} };
    return { service, deployment: (await environment.find(service, signal))! };
  }

  async function request(fault: object, aim: Aim): Promise<FaultRequest> {
    const target = await peer(aim.service);
    return {
      drillId: randomUUID(),
      fault: basicFaultSchema.parse({ durationSeconds: 100, ...fault }),
      target,
      replicas: target.deployment.replicas.slice(0, aim.count).map(r => r.name),
      dependency: aim.dependency ? await peer(aim.dependency) : undefined,
      deadline: new Date(Date.now() + 100_000).toISOString(),
    };
  }

  /** Runs `during` while the fault is active, and gives the last observation of it. */
  async function withFault(
    fault: object,
    aim: Aim,
    during: (hits: () => Promise<number | undefined>) => Promise<unknown>,
  ) {
    const { state } = await runner.prepare(await request(fault, aim), signal);
    const observe = () => runner.observe(state, signal);
    await runner.inject(state, signal);
    try {
      await waitForStatus(runner, state, 'active');
      await during(async () => (await observe()).hits);
      return await observe();
    } finally {
      await runner.remove(state, signal);
      await waitForStatus(runner, state, 'absent');
    }
  }

  return { environment, runner, peer, request, withFault };
}

export type SandboxDriver = Awaited<ReturnType<typeof driveSandbox>>;
