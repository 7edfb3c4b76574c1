import { ConfigReader } from '@backstage/config';
import { waitFor } from '@faultline/test-support';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SandboxClient } from '../environment/SandboxClient';
import { localUrl } from '../protocol/api';
import { Listener } from '@faultline/proxy';
import { serveControlApi } from './serveControlApi';
import { Supervisor } from './Supervisor';

const token = 'marker-token';
const ECHO = `require('http').createServer((_, reply) => reply.end(JSON.stringify(process.env)))
  .listen(process.env.PORT, process.env.HOST)`;

const manifest = (code: string, env = {}) => ({
  namespace: 'test',
  services: [
    {
      name: 'echo',
      command: [process.execPath, '-e', code],
      env,
      readinessPath: '/',
      restartDelayMs: 0,
    },
  ],
});

describe('Supervisor', () => {
  const folder = mkdtempSync(join(tmpdir(), 'supervisor-'));
  const supervisor = new Supervisor(folder);
  let control: Listener;

  beforeAll(async () => {
    control = await serveControlApi(supervisor, { token });
    await supervisor.apply(manifest(ECHO, { GREETING: '$(hello)' }));
  });
  afterAll(async () => {
    await Promise.all([supervisor.close(), control.close()]);
    rmSync(folder, { recursive: true });
  });

  const echo = () => supervisor.status().services[0];
  const variables = async () => (await fetch(localUrl(echo().port))).json();
  const order = (changes = {}) =>
    JSON.stringify({
      fault: { type: 'latency', durationSeconds: 1 },
      service: 'echo',
      replicas: [echo().replicas[0].name],
      ...changes,
    });
  async function ask(method: string, id: string, body?: string) {
    const reply = await fetch(`${localUrl(control.port)}/faults/${id}`, {
      method,
      body,
      headers: { authorization: `Bearer ${token}` },
    });
    return { code: reply.status, ...((await reply.json()) as object) };
  }

  it("gives a process the manifest's variables, and none of its own", async () => {
    expect(await variables()).toMatchObject({ GREETING: '$(hello)' });
    expect(await variables()).not.toHaveProperty('HOME');
  });

  it('restarts a process that dies', async () => {
    process.kill(echo().replicas[0].pid!, 'SIGKILL');
    await waitFor('a restart', () => echo().replicas[0].restarts === 1);
    expect(await waitFor('an answer', variables)).toHaveProperty('GREETING');
  });

  it('keeps the old replicas when new ones cannot start, and shows why', async () => {
    await expect(
      supervisor.apply(manifest('throw new Error("No " + "licence")')),
    ).rejects.toThrow(/echo keeps exiting[^]*No licence/);
    expect(await variables()).toHaveProperty('GREETING');
    expect(echo().rolloutInProgress).toBe(false);
  });

  it('names the wrong field of a manifest', async () => {
    await expect(supervisor.apply(manifest(ECHO, { A: 1 }))).rejects.toThrow(
      'services[0].env.A',
    );
  });

  it.each([
    ['not JSON', () => '{'],
    ['at most 4 MiB', () => order({ service: 'a'.repeat(4_200_000) })],
    ['fault.durationSeconds', () => order({ fault: { type: 'latency' } })],
    ['no service named other', () => order({ service: 'other' })],
    ['no replica named echo-1', () => order({ replicas: ['echo-1'] })],
    ['next 3 hours', () => order({ deadline: '2020-01-01T00:00:00Z' })],
    ['next 3 hours', () => order({ deadline: '2999-01-01T00:00:00Z' })],
  ])('refuses a fault with "%s"', async (cause, body) => {
    expect(await ask('PUT', 'bad', body())).toEqual({
      code: 400,
      error: expect.stringContaining(cause),
    });
    expect(supervisor.faults.list()).toEqual([]);
  });

  it('starts no fault whose removal arrived first', async () => {
    await ask('DELETE', 'late');
    expect(await ask('PUT', 'late', order())).toMatchObject({ code: 409 });
    expect(supervisor.faults.list()).toEqual([]);
  });

  it('ends a fault without a deadline after its duration', async () => {
    expect(await ask('PUT', 'a', order())).toMatchObject({ status: 'active' });
    await waitFor('its end', () => supervisor.faults.list().length === 0);
  });

  it('answers only to its token', async () => {
    const url = localUrl(control.port);
    expect((await fetch(`${url}/services`)).status).toBe(401);
    const config = new ConfigReader({ url, token: 'wrong' });
    await expect(
      SandboxClient.fromConfig(config, 'here').status(AbortSignal.any([])),
    ).rejects.toThrow('The sandbox refused the token. Correct here.token.');
  });

  it('cannot be configured off loopback', () => {
    const config = new ConfigReader({ url: 'http://sandbox.invalid', token });
    expect(() => SandboxClient.fromConfig(config, 'here')).toThrow('here.url');
  });
});
