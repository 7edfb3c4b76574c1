import { randomUUID } from 'node:crypto';
import { Agent, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { sweepSettingsSchema } from '@faultline/plugin-chaos-common';
import { ProxyHost } from '@faultline/proxy';
import { startSystem } from '@faultline/test-support';
import { MixSender, Sweep } from '@faultline/workload';

const USERS = 8;
const addressOf = (address: string) => ({
  host: '127.0.0.1',
  port: Number(address.split(':').at(-1)),
});

/** Sends unmarked requests, half of them with a trace id of their own, while one sweep follows another. */
export async function bystanders(total = 100_000): Promise<object> {
  const system = await startSystem({
    front: [
      { to: 'stock', timeoutMs: 2500 },
      { to: 'ads', timeoutMs: 1500, fallback: 'omit' },
    ],
    stock: [{ to: 'store', timeoutMs: 1500 }],
  });
  const host = await ProxyHost.start(
    system.edges.map(edge => ({
      ...edge,
      listen: addressOf(edge.listen),
      upstream: addressOf(edge.upstream),
    })),
  );
  const url = system.urlOf('front');
  const agent = new Agent({ keepAlive: true });
  const ask = (headers: Record<string, string>): Promise<string> =>
    new Promise(done =>
      get(url, { agent, headers }, reply =>
        text(reply).then(done, error => done(error.message)),
      ).on('error', error => done(error.message)),
    );
  const whole = await ask({});
  const counts = { sent: 0, failed: 0, sweeps: 0, faultedRequests: 0 };

  const user = async (): Promise<void> => {
    while (counts.sent < total) {
      const traceparent = `00-${randomUUID().replaceAll('-', '')}-${'1'.repeat(
        16,
      )}-01`;
      if ((await ask(counts.sent++ % 2 ? { traceparent } : {})) !== whole)
        counts.failed++;
    }
  };
  const to = { service: 'front', namespace: '', name: 'front' };
  const sender = new MixSender(
    [{ method: 'GET', path: '/', weight: 1, to }],
    () => url,
  );
  const sweeps = async (): Promise<void> => {
    for (; counts.sent < total; counts.sweeps++) {
      const deadline = new Date(Date.now() + 60_000).toISOString();
      const sweep = new Sweep({
        routes: [{ name: 'front' }],
        sender,
        taps: ['front', 'stock'].map(from => {
          const id = randomUUID();
          host.begin(id, { fault: { type: 'sweep' }, from, deadline });
          return {
            from,
            command: async command => [host.command(id, command)],
          };
        }),
        edges: system.edges,
        settings: sweepSettingsSchema.parse({}),
        maxRps: 200,
        maxLatencyMs: Infinity,
        command: [],
        signal: new AbortController().signal,
      });
      await sweep.run();
      counts.faultedRequests += sweep.result().counts.requests;
    }
  };
  await Promise.all([sweeps(), ...Array.from({ length: USERS }, user)]);
  agent.destroy();
  sender.close();
  await Promise.all([host.close(), system.close()]);
  return counts;
}
