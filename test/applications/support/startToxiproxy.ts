import { freePort } from '@faultline/test-support';
import { Program } from './Program';

export interface Toxiproxy {
  url: string;
  /** Creates a proxy, and gives the address at which it listens. */
  addProxy(name: string, upstreamUrl: string): Promise<string>;
  stop(): Promise<void>;
}

export async function startToxiproxy(): Promise<Toxiproxy> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const program = await Program.start(
    {
      command: ['toxiproxy-server', '-host=127.0.0.1', `-port=${port}`],
      env: { LOG_LEVEL: 'fatal' },
    },
    port,
  );
  return {
    url,
    async addProxy(name, upstreamUrl) {
      const listen = `127.0.0.1:${await freePort()}`;
      const upstream = new URL(upstreamUrl).host;
      const reply = await fetch(`${url}/proxies`, {
        method: 'POST',
        body: JSON.stringify({ name, listen, upstream }),
      });
      if (!reply.ok) throw new Error(`Toxiproxy: ${await reply.text()}`);
      return `http://${listen}`;
    },
    stop: () => program.stop(),
  };
}
