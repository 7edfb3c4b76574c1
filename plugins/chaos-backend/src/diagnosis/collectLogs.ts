import { LogLine, mapSteps, scrubLine, USERS } from '@faultline/core';
import { Deployment } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { runGently } from '../topology/runGently';
import { TelemetrySources } from './createTelemetrySources';

const LINES_A_SERVICE = 5000;
const LINES_A_DRILL = 50_000;
const CONCURRENT_READS = 4;

/** In epoch seconds. */
export interface Period {
  start: number;
  end: number;
}

/** `cutShort` names the services that logged more than was read. Their lines are left out: the calm before the fault is missing. */
export async function collectLogs(
  read: NonNullable<TelemetrySources['logs']>,
  deployments: Deployment[],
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
  const lines = await Promise.all(
    deployments.map(deployment =>
      inTurn(async () => {
        const entries = await read({ ...request, deployment }, signal);
        if (entries.length >= limit) {
          cutShort.push(deployment.service);
          return [];
        }
        return runGently(
          mapSteps(entries, ({ at, text }) =>
            scrubLine(deployment.service, at / 1000, text),
          ),
        );
      }),
    ),
  );
  // Logs say which period they cover only by their first and last line.
  const ends = [
    { service: USERS, at: start, message: 'The recording begins' },
    { service: USERS, at: end, message: 'The recording ends' },
  ];
  return { lines: [ends[0], ...lines.flat(), ends[1]], cutShort };
}
