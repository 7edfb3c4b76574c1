import { RouteStudy } from '@faultline/core';
import { setTimeout as sleep } from 'node:timers/promises';
import { MarkedSender, newMark } from './MarkedSender';
import { Proxies } from './Proxies';

const REQUESTS = 3;
const QUIET_MS = 500;

/** Tells each route which edges it crosses without its mark. That can be seen only on edges that nobody else uses. */
export async function findUnmarkedCalls(
  studies: RouteStudy[],
  sender: MarkedSender,
  proxies: Proxies,
  signal: AbortSignal,
): Promise<void> {
  let { unmarked: before } = await proxies.collect(signal);
  let edges = [...before.keys()];
  const rises = async (): Promise<(edge: string) => number> => {
    const earlier = before;
    const now = (before = (await proxies.collect(signal)).unmarked);
    return edge => (now.get(edge)?.calls ?? 0) - earlier.get(edge)!.calls;
  };
  if (edges.length === 0) return;
  await sleep(QUIET_MS, undefined, { signal });
  const whileIdle = await rises();
  edges = edges.filter(edge => whileIdle(edge) === 0);
  for (const study of edges.length > 0 ? studies : []) {
    const marks = Array.from({ length: REQUESTS }, newMark);
    await proxies.arm(new Map(marks.map(mark => [mark, []])), signal);
    for (const mark of marks) await sender.send(study, mark, signal);
    const rise = await rises();
    for (const edge of edges)
      if (rise(edge) >= REQUESTS) study.unmarked.add(edge);
  }
}
