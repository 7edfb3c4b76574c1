import { InputError } from '@backstage/errors';
import { readTextFile } from '@faultline/connectors';
import { edgeKey } from '@faultline/core';
import {
  PlannedRequest,
  SweepResult,
  SweepSettings,
} from '@faultline/plugin-chaos-common';
import { ProxyHost } from '@faultline/proxy';
import { MixSender, Sweep, Tap } from '@faultline/workload';
import { dirname, resolve } from 'node:path';
import { readSweepFile, SweepFile } from '../inputs/readSweepFile';
import { Terminal } from '../Terminal';

const DRAIN_MS = 1000;
const PROGRESS_INTERVAL_MS = 2000;

async function senderFor(
  { requests }: SweepFile,
  folder: string,
): Promise<MixSender> {
  const planned = requests.map(
    async ({ name: _, url, protos, ...request }): Promise<PlannedRequest> => ({
      ...request,
      // A journey's placeholders are no part of the address.
      path: (url.pathname + url.search).replace(/%7B%7B(\w+)%7D%7D/g, '{{$1}}'),
      protos:
        protos &&
        (await Promise.all(
          protos.map(file => readTextFile(resolve(folder, file))),
        )),
      weight: 1,
      to: {
        service: url.host,
        namespace: '',
        name: url.origin,
        ...(request.method === 'GRPC' && { protocol: 'grpc' }),
      },
    }),
  );
  return new MixSender(await Promise.all(planned), ({ name }) => name);
}

function tapsOn(host: ProxyHost, { edges, maxSeconds }: SweepFile): Tap[] {
  const deadline = new Date(Date.now() + (maxSeconds + 5) * 1000).toISOString();
  return [...new Set(edges.map(({ from }) => from))].map(from => {
    host.begin(from, { fault: { type: 'sweep' }, from, deadline });
    return { from, command: async command => [host.command(from, command)] };
  });
}

function progressTo(terminal: Terminal): (result: SweepResult) => void {
  terminal.progress('Learning which calls each route makes.');
  let toldAt = Date.now();
  return ({ counts, seconds }) => {
    if (Date.now() - toldAt < PROGRESS_INTERVAL_MS) return;
    toldAt = Date.now();
    terminal.progress(
      `${counts.cases} cases run after ${Math.round(seconds)} s.`,
    );
  };
}

/** Runs a file's proxies for the length of one sweep. `stopped` says why it ended early. */
export async function sweepFromFile(
  path: string,
  { replay, loseWriteReplies }: Partial<SweepSettings>,
  terminal: Terminal,
): Promise<{ sweep: SweepResult; stopped?: string }> {
  const file = await readSweepFile(path);
  if (file.requests.length === 0)
    throw new InputError(`${path} has no requests. List at least one.`);
  const sender = await senderFor(file, dirname(path));
  const ending = new AbortController();
  const timeUp = AbortSignal.timeout(file.maxSeconds * 1000);
  const host = await ProxyHost.start(file.edges);
  try {
    const edges = new Map(
      file.edges.map(({ from, to }) => [edgeKey({ from, to }), { from, to }]),
    );
    const sweep = new Sweep({
      routes: file.requests.map(({ name }) => ({ name })),
      sender,
      taps: tapsOn(host, file),
      edges: [...edges.values()],
      settings: {
        ...file,
        replay,
        ...(loseWriteReplies && { loseWriteReplies }),
      },
      maxRps: file.rps,
      maxLatencyMs: file.maxLatencyMs,
      command: ['faultline', 'sweep', '--file', path],
      signal: AbortSignal.any([ending.signal, timeUp]),
      onProgress: progressTo(terminal),
    });
    terminal.streams.onInterrupt(() => ending.abort());
    const stopped = await sweep.run().then(
      () => undefined,
      (error: Error) =>
        (ending.signal.aborted && 'It was interrupted.') ||
        (timeUp.aborted &&
          `It ran out of time after ${file.maxSeconds} s. Raise maxSeconds, or list fewer requests.`) ||
        error.message,
    );
    return { sweep: sweep.result(), stopped };
  } finally {
    sender.close();
    await host.close(DRAIN_MS);
  }
}
