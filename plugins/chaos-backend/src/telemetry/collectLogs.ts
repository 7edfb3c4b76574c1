import { Call, listed, LogLine, scrubLine, USERS } from '@faultline/core';
import { Deployment } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { Analysis } from '../platform/Analysis';
import { TelemetrySources } from './createTelemetrySources';
import { servicesByName } from './servicesByName';

const LINES_A_SERVICE = 5000;
const LINES_A_DRILL = 50_000;
const CONCURRENT_READS = 4;

/** In epoch seconds. */
export interface Period {
  start: number;
  end: number;
}

/** The services that this one calls, under each name that its log may have for them. */
function dependencyNames(
  { service }: Deployment,
  deployments: Deployment[],
  edges: Call[],
): Map<string, string> {
  const callees = edges
    .filter(({ from }) => from === service)
    .map(({ to }) => to);
  return new Map([
    ...callees.map(callee => [callee, callee] as const),
    ...[...servicesByName(deployments)].filter(([, id]) =>
      callees.includes(id),
    ),
  ]);
}

type Entries = Awaited<ReturnType<NonNullable<TelemetrySources['logs']>>>;

/** `logged` has a list for each deployment. */
export function scrubLogs(
  logged: Record<number, Entries>,
  deployments: Deployment[],
  edges: Call[],
): LogLine[] {
  return deployments.flatMap((deployment, index) => {
    const dependencies = dependencyNames(deployment, deployments, edges);
    return logged[index].map(({ at, text }) =>
      scrubLine(deployment.service, at / 1000, text, dependencies),
    );
  });
}

/** `cutShort` names the services that logged more than was read. Their lines are left out: the calm before the fault is missing. */
export async function collectLogs(
  read: NonNullable<TelemetrySources['logs']>,
  {
    deployments,
    edges,
    analysis,
  }: { deployments: Deployment[]; edges: Call[]; analysis: Analysis },
  { start, end }: Period,
  signal: AbortSignal,
): Promise<{ lines: LogLine[]; cutShort: string[] }> {
  const limit = Math.min(
    LINES_A_SERVICE,
    Math.floor(LINES_A_DRILL / deployments.length),
  );
  const request = {
    start: new Date(start * 1000),
    end: new Date(end * 1000),
    limit,
  };
  const cutShort: string[] = [];
  const inTurn = pLimit(CONCURRENT_READS);
  const logged = await Promise.all(
    deployments.map(deployment =>
      inTurn(async () => {
        const entries = await read({ ...request, deployment }, signal);
        if (entries.length < limit) return entries;
        cutShort.push(deployment.service);
        return [];
      }),
    ),
  );
  if (cutShort.length === 0 && logged.every(some => some.length === 0))
    await findLogging(read, deployments, request.end, signal);
  const lines = await analysis.run(
    scrubLogs,
    [{ ...logged }, deployments, edges],
    signal,
  );
  // Logs say which period they cover only by their first and last line.
  const ends = [
    { service: USERS, at: start, message: 'The recording begins' },
    { service: USERS, at: end, message: 'The recording ends' },
  ];
  return { lines: [ends[0], ...lines, ends[1]], cutShort };
}

/** A service that has been quiet for longer than this more likely logs somewhere else. */
const QUIET_HOURS = 24;

/** The first of these services that has logged at all of late. A store answers a wrong name with nothing, and no error. */
export async function findLogging(
  read: NonNullable<TelemetrySources['logs']>,
  deployments: Deployment[],
  now: Date,
  signal: AbortSignal,
): Promise<string> {
  // Kubernetes gives the very last line, which may be newer than the question.
  const [start, end] = [-QUIET_HOURS, 1].map(
    hours => new Date(now.getTime() + hours * 3_600_000),
  );
  for (const deployment of deployments) {
    const entries = await read({ deployment, start, end, limit: 1 }, signal);
    if (entries.length > 0) return deployment.service;
  }
  throw new Error(
    `No line from the last ${QUIET_HOURS} hours was found for ${listed(
      deployments.map(({ service }) => service),
    )}. Check the labels and serviceName under the environment's logs.`,
  );
}
