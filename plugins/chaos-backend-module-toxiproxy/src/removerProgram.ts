import type { HttpOptions } from '@faultline/connectors/http';

/** One line of JSON on the remover's standard input, where no other process can read its secrets. */
export interface RemoverOrder {
  /** The toxic's address on each proxy. */
  urls: string[];
  /** Epoch milliseconds. */
  deadline: number;
  http: HttpOptions;
}

/**
 * Deletes a toxic when its standard input closes, when it is told to end, or at the deadline.
 * Its text is the program of a process of its own, so it uses nothing from outside its body.
 */
export async function removerProgram(): Promise<void> {
  const RETRY_MS = 1000;
  const GIVE_UP_MS = 3_600_000;
  const { once } = process.getBuiltinModule('node:events');
  const { readFile } = process.getBuiltinModule('node:fs/promises');
  const { createInterface } = process.getBuiltinModule('node:readline');
  const timers = process.getBuiltinModule('node:timers/promises');

  const input = createInterface({ input: process.stdin });
  const abandoned = new Promise(resolve => {
    input.on('close', resolve);
    for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP'])
      process.on(name, resolve);
  });
  const [line] = await once(input, 'line');
  const { urls, deadline, http }: RemoverOrder = JSON.parse(line);

  async function isDeleted(url: string): Promise<boolean> {
    const { basicAuth, tokenFile, tenant, timeoutSeconds = 10 } = http;
    const token = tokenFile ? await readFile(tokenFile, 'utf8') : http.token;
    const { request } = url.startsWith('https:')
      ? process.getBuiltinModule('node:https')
      : process.getBuiltinModule('node:http');
    const call = request(url, {
      method: 'DELETE',
      ca: http.ca,
      auth: basicAuth && `${basicAuth.username}:${basicAuth.password}`,
      headers: {
        ...(tenant && { 'x-scope-orgid': tenant }),
        ...(token && { authorization: `Bearer ${token.trim()}` }),
        ...http.headers,
      },
      signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)),
    });
    const [reply] = await once(call.on('error', () => {}).end(), 'response');
    reply.resume();
    return reply.statusCode < 300 || reply.statusCode === 404;
  }

  process.stdout.on('error', () => {}).write('ready\n');
  await Promise.race([abandoned, timers.setTimeout(deadline - Date.now())]);
  await Promise.all(
    urls.map(async url => {
      // More than once, since the call that adds the toxic may still have been on its way.
      for (let left = 3; left > 0 && Date.now() < deadline + GIVE_UP_MS; ) {
        if (await isDeleted(url).catch(() => false)) left--;
        await timers.setTimeout(RETRY_MS);
      }
    }),
  );
  process.exit();
}
