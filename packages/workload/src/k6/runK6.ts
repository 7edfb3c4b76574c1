import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadOptions, Pacer } from '../generator/Pacer';
import { peakOf } from '../generator/RateSchedule';
import { toLoadTarget } from '../transports/LoadTarget';
import { BLOCKED, K6Output } from './K6Output';
import { K6Process } from './K6Process';
import { listen } from './listen';
import { Relay, WRITE_REFUSED } from './Relay';
import { Turns } from './Turns';
import { THREW, wrapScript } from './wrapScript';

const WRAPPER = 'faultline.js';
const FIRST_ITERATION_MS = 75_000;
/** Beyond twice the peak, for the requests that one iteration sends at once. */
const BURST = 100;
const SHORTEST_SECRET = 4;
const NO_USER = 'no k6 user was free: give the script more users';

async function writeFiles(
  folder: string,
  files: [string, string][],
): Promise<void> {
  for (const [path, text] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** Takes the values of a script's variables out of a text. */
function hiderOf(env: Record<string, string>): (text: string) => string {
  const secrets = Object.values(env)
    .filter(value => value.length >= SHORTEST_SECRET)
    .flatMap(value => [value, encodeURIComponent(value)]);
  return text =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '…'), text);
}

/** Admits so many requests in each second. */
function ceilingOf(most: number): () => boolean {
  let [second, count] = [0, 0];
  return () => {
    const now = Math.floor(performance.now() / 1000);
    [second, count] = [now, now === second ? count + 1 : 1];
    return count <= most;
  };
}

/**
 * Has the team's k6 script send the load. One iteration runs alone first, to learn how many
 * requests it makes. Iterations then start as often as gives the plan's rate of requests.
 */
export async function runK6(options: LoadOptions): Promise<void> {
  const { plan } = options;
  const [request] = plan.requests;
  const { files, env, urlVariable, users } = request.script!;
  const baseUrl = options.baseUrlOf(request.to);
  const basePath = toLoadTarget(request, baseUrl).options.path.replace(
    /\/+$/,
    '',
  );
  const hide = hiderOf(env);
  const exited = new AbortController();
  const signal = AbortSignal.any([
    exited.signal,
    ...(options.signal ? [options.signal] : []),
  ]);
  const pacer = new Pacer({ ...options, signal });
  const output = new K6Output(
    finished => pacer.counter.finished(0, finished),
    hide,
  );
  const isUnderCeiling = ceilingOf(2 * peakOf(plan) + BURST);
  const relay = new Relay({
    request,
    baseUrl,
    timeoutMs: plan.timeoutMs,
    admit() {
      const isAdmitted = isUnderCeiling();
      if (isAdmitted) pacer.counter.sent++;
      return isAdmitted;
    },
    reusesConnections: () => pacer.reusesConnections,
  });
  const turns = new Turns();
  const relayServer = await listen((incoming, response) =>
    relay.pass(incoming, response).catch(() => response.destroy()),
  );
  const turnsServer = await listen((_, response) => turns.wait(response));
  let folder = '';
  let k6: K6Process | undefined;

  const said = (): string =>
    hide(k6!.lastError ?? 'it gave no reason')
      .replaceAll(`${folder}/script/`, '')
      .slice(0, 250);
  async function until(isDone: () => boolean, giveUpAt: number): Promise<void> {
    for (; !isDone(); await sleep(20)) {
      if (exited.signal.aborted) {
        checkFirstFailures();
        throw new Error(`k6 ended: ${said()}`);
      }
      signal.throwIfAborted();
      if (Date.now() > giveUpAt)
        throw new Error(
          "The k6 script's setup and first iteration took over 75 s. Shorten them.",
        );
    }
  }
  function checkFirstFailures(): void {
    const { firstFailures } = output;
    if (firstFailures.has(BLOCKED))
      throw new Error(
        `The k6 script sent a request elsewhere than to __ENV.${urlVariable}, and it was blocked. Start every URL with that variable.`,
      );
    if (firstFailures.has(WRITE_REFUSED))
      throw new Error(
        'The k6 script sent more than GET and HEAD. Give its request "writes: true", which the constraints must allow.',
      );
    if (firstFailures.has(THREW))
      throw new Error(`The k6 script threw an error: ${said()}`);
  }

  try {
    folder = await mkdtemp(join(tmpdir(), 'faultline-k6-'));
    await writeFiles(join(folder, 'script'), files);
    const deadline = Date.parse(plan.deadline);
    const wrapper = wrapScript({
      file: `./script/${files[0][0]}`,
      users,
      seconds: Math.max(1, Math.ceil((deadline - Date.now()) / 1000)),
      relayHost: relayServer.host,
      turnsHost: turnsServer.host,
    });
    await writeFile(join(folder, WRAPPER), wrapper);
    const variables = {
      ...env,
      [urlVariable]: `http://${relayServer.host}${basePath}`,
    };
    k6 = new K6Process(folder, WRAPPER, variables, line => output.read(line));
    k6.ended.then(() => exited.abort());

    const giveUpAt = Date.now() + FIRST_ITERATION_MS;
    await until(() => turns.give(), giveUpAt);
    // k6 has read them all, so none is left behind if this process is killed.
    await rm(folder, { recursive: true });
    await until(() => output.iterations > 0, giveUpAt);
    checkFirstFailures();
    if (!output.requestsPerIteration)
      throw new Error('The k6 script sent no HTTP request.');

    let due = output.requestsPerIteration;
    const mostDue = peakOf(plan);
    await pacer.run((requests, now) => {
      output.settle(now);
      const cost = Math.max(1, output.requestsPerIteration);
      for (due += requests; due >= cost && turns.give(); ) due -= cost;
      // A turn waits about a second for a user. Dropping it in silence would let a fault lighten its own load.
      for (; due > mostDue + cost; due--) {
        pacer.counter.sent++;
        pacer.counter.finished(0, { failure: NO_USER });
      }
    });
    if (exited.signal.aborted && Date.now() < deadline)
      throw new Error(`k6 ended: ${said()}`);
  } finally {
    await k6?.stop();
    for (const part of [turnsServer, relayServer, relay]) part.close();
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
