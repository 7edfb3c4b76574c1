import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort, repoPath, waitFor } from '@faultline/test-support';

const UNITS: Record<string, number> = { us: 0.001, ms: 1, s: 1000 };
const local = (port: number): string => `127.0.0.1:${port}`;

async function wrk(port: number, connections: number, seconds: number) {
  const traceparent = `traceparent: 00-${'a'.repeat(32)}-${'1'.repeat(16)}-01`;
  const { stdout } = await promisify(execFile)('wrk', [
    ...['-t1', `-c${connections}`, `-d${seconds}s`, '--latency'],
    ...['-H', traceparent, `http://${local(port)}/`],
  ]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(stdout);
  const [, median, unit] = /50%\s+([\d.]+)(\w+)/.exec(stdout)!;
  return {
    medianMs: Number(median) * UNITS[unit],
    perSecond: Math.round(Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)![1])),
  };
}

const nginxConfig = (server: string, upstream = ''): string =>
  `daemon off; pid nginx.pid; error_log stderr; events {} http { access_log off; keepalive_requests 1000000; ${upstream} server { ${server} } }`;

/** One process of each proxy before the same nginx. It needs nginx, wrk and toxiproxy-server on the PATH. */
export async function proxySpeed(): Promise<object> {
  const folder = await mkdtemp(join(tmpdir(), 'faultline-proxy-'));
  await chmod(folder, 0o755);
  const write = async (name: string, text: string): Promise<string> => {
    await writeFile(join(folder, name), text);
    return join(folder, name);
  };
  const [direct, faultline, toxiproxy, nginx, control, api] = [
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
  ];
  const token = randomUUID();
  const edge = { listen: local(faultline), upstream: local(direct) };
  const commands = [
    [
      'nginx',
      '-p',
      folder,
      '-c',
      await write(
        'server.conf',
        nginxConfig(
          `listen ${local(direct)}; return 200 '${'x'.repeat(1024)}';`,
        ),
      ),
    ],
    [
      'nginx',
      '-p',
      folder,
      '-c',
      await write(
        'proxy.conf',
        nginxConfig(
          `listen ${local(
            nginx,
          )}; location / { proxy_pass http://up; proxy_http_version 1.1; proxy_set_header Connection ""; }`,
          `upstream up { server ${local(
            direct,
          )}; keepalive 64; keepalive_requests 1000000; }`,
        ),
      ),
    ],
    [
      'toxiproxy-server',
      '-host',
      '127.0.0.1',
      '-port',
      `${api}`,
      '-config',
      await write(
        'toxiproxy.json',
        JSON.stringify([{ ...edge, name: 'edge', listen: local(toxiproxy) }]),
      ),
    ],
    [
      process.execPath,
      repoPath('packages/cli/bin/faultline'),
      'proxy',
      '--file',
      await write(
        'edges.json',
        JSON.stringify({ edges: [{ from: 'a', to: 'b', ...edge }], control }),
      ),
    ],
  ];
  const children = commands.map(([program, ...words]) =>
    spawn(program, words, {
      stdio: 'ignore',
      env: { ...process.env, FAULTLINE_PROXY_TOKEN: token },
    }),
  );
  try {
    const order = (method: string, body: object): Promise<Response> =>
      fetch(`http://${local(control)}/faults/s`, {
        method,
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
      });
    const deadline = new Date(Date.now() + 600_000).toISOString();
    await waitFor(
      'the proxy',
      async () =>
        (
          await order('PUT', { fault: { type: 'sweep' }, deadline })
        ).ok,
    );
    // A sweep is under way, so each call is looked at for a mark.
    await order('POST', {
      round: {
        marks: { ['b'.repeat(32)]: [] },
        delayMs: 1,
        patienceMs: 1,
        loseWriteReplies: false,
      },
    });
    const figures: Record<string, object> = {};
    for (const [name, port] of Object.entries({
      direct,
      faultline,
      toxiproxy,
      nginx,
    })) {
      await wrk(port, 32, 1);
      figures[name] = {
        medianMs: (await wrk(port, 1, 3)).medianMs,
        perSecond: (await wrk(port, 32, 4)).perSecond,
      };
    }
    return figures;
  } finally {
    children.forEach(child => child.kill());
    await rm(folder, { recursive: true });
  }
}
