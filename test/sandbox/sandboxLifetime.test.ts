import { SandboxStatus } from '@faultline/plugin-chaos-backend-module-sandbox/supervisor';
import { repoPath, serve, waitFor } from '@faultline/test-support';
import { spawn } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { parse } from 'yaml';
import { startSandbox } from '../support/sandbox';
import { call, driveSandbox, signal } from './sandboxDriver';

const services = ['payment'];

async function replicaUrl({ url, token }: { url: string; token: string }) {
  const headers = { authorization: `Bearer ${token}` };
  const { body } = await call(`${url}/services`, { headers });
  const [{ port }] = (JSON.parse(body) as SandboxStatus).services[0].replicas;
  const replica = `http://127.0.0.1:${port}/healthz`;
  expect((await call(replica)).status).toBe(200);
  return replica;
}

const isGone = async (url: string) => (await call(url)).status === 0;

describe('the sandbox', () => {
  it('keeps running after a bad variant, and leaves nothing when stopped', async () => {
    const sandbox = await startSandbox({ services });
    await expect(sandbox.switchVariant('sturdy')).rejects.toThrow(
      'must be weak, hardened or a YAML file',
    );
    const replica = await replicaUrl(sandbox.environmentConfig);
    const { environment, peer } = await driveSandbox(sandbox);
    const { deployment } = await peer('payment');
    await sandbox.stop();
    expect(await isGone(replica)).toBe(true);
    expect(existsSync(sandbox.logFolder)).toBe(false);
    expect(await environment.check(deployment, signal)).toMatchObject([
      { passed: false, message: expect.stringContaining('Start the sandbox') },
    ]);
  });

  it('leaves no replica when its supervisor is killed', async () => {
    const sandbox = await startSandbox({ services });
    const replica = await replicaUrl(sandbox.environmentConfig);
    process.kill(sandbox.pid, 'SIGKILL');
    expect(await waitFor('the replica to end', () => isGone(replica))).toBe(
      true,
    );
    rmSync(sandbox.logFolder, { recursive: true });
  });

  it('ends when the command that started it is killed', async () => {
    const command = spawn(
      process.execPath,
      [
        '--require=@backstage/cli/config/nodeTransform.cjs',
        'scripts/sandbox.ts',
        '--port=0',
        `--services=${services}`,
      ],
      { cwd: repoPath(), stdio: ['ignore', 'pipe', 'ignore'] },
    );
    let output = '';
    command.stdout.on('data', chunk => (output += chunk));
    const { chaos } = await waitFor('its configuration', () => parse(output));
    const replica = await replicaUrl(chaos.environments.sandbox);
    command.kill('SIGKILL');
    for (const url of [replica, chaos.environments.sandbox.url])
      expect(await waitFor(`${url} to close`, () => isGone(url))).toBe(true);
  });

  it('names a port that is taken', async () => {
    const { port, close } = await serve(() => {});
    await expect(startSandbox({ services, port })).rejects.toThrow(
      `address already in use 127.0.0.1:${port}`,
    );
    await close();
  });
});
