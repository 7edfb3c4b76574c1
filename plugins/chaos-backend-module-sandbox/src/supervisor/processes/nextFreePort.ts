import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { listen } from '../proxies/listen';

// Below the ports that the system hands out, so that nothing is given one while a replica starts.
const FIRST_PORT = 20_000;
const PORTS = 10_000;
let offset = randomInt(PORTS);

export async function nextFreePort(): Promise<number> {
  for (let tried = 0; tried < PORTS; tried++) {
    const port = FIRST_PORT + (offset++ % PORTS);
    const probe = await listen(createServer(), port).catch(() => undefined);
    if (!probe) continue;
    await probe.close();
    return port;
  }
  throw new Error(
    `No port from ${FIRST_PORT} to ${FIRST_PORT + PORTS} is free`,
  );
}
