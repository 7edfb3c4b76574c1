import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { LOOPBACK } from '../../protocol/api';

// Below the ports that the system hands out, so that nothing is given one while a replica starts.
const FIRST_PORT = 20_000;
const PORTS = 10_000;
let offset = randomInt(PORTS);

export async function nextFreePort(): Promise<number> {
  for (let tried = 0; tried < PORTS; tried++) {
    const port = FIRST_PORT + (offset++ % PORTS);
    const probe = createServer().listen(port, LOOPBACK);
    if (!(await once(probe, 'listening').catch(() => false))) continue;
    await once(probe.close(), 'close');
    return port;
  }
  throw new Error(
    `No port from ${FIRST_PORT} to ${FIRST_PORT + PORTS} is free`,
  );
}
