import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

// Below the lab's ports, the sandbox's, and those that the system hands out. Each worker has its own.
const PORTS = 250;
// Two runs side by side both have a worker 1, so one is given FAULTLINE_TEST_LANE.
const { JEST_WORKER_ID = 0, FAULTLINE_TEST_LANE = 0 } = process.env;
const FIRST_PORT =
  11_000 +
  PORTS * ((Number(JEST_WORKER_ID) + Number(FAULTLINE_TEST_LANE)) % 20);
let offset = randomInt(PORTS);

/** A loopback port that nothing else is given while the test is not listening on it. */
export async function freePort(): Promise<number> {
  for (let tried = 0; tried < PORTS; tried++) {
    const port = FIRST_PORT + (offset++ % PORTS);
    const probe = createServer().listen(port, '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => false))) continue;
    await once(probe.close(), 'close');
    return port;
  }
  throw new Error(
    `No port from ${FIRST_PORT} to ${FIRST_PORT + PORTS} is free`,
  );
}
