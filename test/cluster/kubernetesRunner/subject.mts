// The program in the test's pods. It serves HTTP on 8080 and HTTP/2 on 9090, and on 7000 it makes
// calls and takes measurements for the test.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, createServer, get } from 'node:http';
import {
  type ClientHttp2Session,
  connect,
  createServer as createHttp2Server,
} from 'node:http2';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const pool = new Agent({ keepAlive: true });
const sessions = new Map<string, ClientHttp2Session>();

async function callHttp(
  url: string,
  signal: AbortSignal,
  agent: Agent | false,
  seen: object,
): Promise<object> {
  const request = get(url, { agent });
  // As an option, the signal would also close a connection that has gone back to the pool.
  signal.onabort = () => request.destroy();
  request.on('error', () => {});
  request.on('socket', socket =>
    socket.once('connect', () => Object.assign(seen, { connected: true })),
  );
  const [reply] = await once(request, 'response');
  const body = await text(reply);
  signal.onabort = null;
  return {
    status: reply.statusCode,
    retryAfter: reply.headers['retry-after'],
    body,
  };
}

/** On one long-lived connection, as gRPC does. */
async function callHttp2(url: string, signal: AbortSignal): Promise<object> {
  let session = sessions.get(url);
  if (!session || session.destroyed || session.closed) {
    session = connect(url).on('error', () => {});
    sessions.set(url, session);
  }
  const stream = session
    .request({ ':path': '/' }, { signal })
    .on('error', () => {});
  const [headers] = await once(stream, 'response', { signal });
  return { status: headers[':status'], body: await text(stream) };
}

async function call(query: URLSearchParams): Promise<object> {
  const url = query.get('url')!;
  const signal = AbortSignal.timeout(Number(query.get('timeoutMs')));
  const began = performance.now();
  const seen = {};
  const outcome = await (url.endsWith(':9090')
    ? callHttp2(url, signal)
    : callHttp(url, signal, query.get('fresh') !== 'true' && pool, seen)
  ).catch(error => ({ error: signal.aborted ? 'timeout' : error.code }));
  return { ...seen, ...outcome, ms: performance.now() - began };
}

function write(): object {
  try {
    writeFileSync('/data/own', Buffer.alloc(64 * 1024));
    return { written: true };
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code };
  }
}

function readProcess(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return ''; // It has just ended.
  }
}

/** Of every process that this container can see. */
function usage(): object {
  const total = { cpuSeconds: 0, mebibytes: 0, stressors: 0 };
  for (const pid of readdirSync('/proc').filter(Number)) {
    const status = readProcess(pid, 'status');
    const kilobytes = /^RssAnon:\s+(\d+)/m.exec(status)?.[1];
    total.mebibytes += Number(kilobytes ?? 0) / 1024;
    if (!kilobytes || !status.startsWith('Name:\tstress-ng')) continue;
    total.stressors++;
    total.cpuSeconds +=
      Number(readProcess(pid, 'stat').split(' ')[13] ?? 0) / 100;
  }
  return total;
}

const actions: Record<
  string,
  (query: URLSearchParams) => object | Promise<object>
> = {
  '/call': call,
  '/write': write,
  '/usage': usage,
  '/disk': () => ({ files: readdirSync('/data') }),
};

createServer({ keepAliveTimeout: 0 }, (_request, reply) =>
  reply.end('ok'),
).listen(8080);
createHttp2Server((_request, reply) => reply.end('ok')).listen(9090);
createServer(async (request, reply) => {
  const { pathname, searchParams } = new URL(request.url!, 'http://subject');
  reply.end(JSON.stringify(await actions[pathname](searchParams)));
}).listen(7000);
process.on('SIGTERM', () => process.exit());
