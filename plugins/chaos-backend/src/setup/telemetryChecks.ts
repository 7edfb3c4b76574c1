import { listed } from '@faultline/core';
import { SetupCheck } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { findLogging } from '../telemetry/collectLogs';
import { traceNamesOf } from '../telemetry/collectSpans';
import { TelemetrySources } from '../telemetry/createTelemetrySources';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Ask } from './ask';

const TRACES_LOOK_BACK_MS = 3_600_000;
const ALERTS_LOOK_BACK_MS = 60_000;

function before(end: Date, ms: number): { start: Date; end: Date } {
  return { start: new Date(end.getTime() - ms), end };
}

/** The first name that has traces. A store answers a wrong name with nothing, and no error. */
async function findTraced(
  search: NonNullable<TelemetrySources['spans']>,
  examples: Required<Peer>[],
  end: Date,
  signal: AbortSignal,
): Promise<string> {
  const names = examples.flatMap(traceNamesOf);
  const request = { ...before(end, TRACES_LOOK_BACK_MS), limit: 1 };
  for (const service of names)
    if ((await search({ ...request, service }, signal)).length > 0)
      return service;
  throw new Error(
    `No trace from the last hour was found for ${listed(
      names,
    )}. Send some traffic, and check that its service.name is the workload's or the entity's name.`,
  );
}

/** Looks in each source of a drill's diagnosis as the diagnosis would. A drill runs without any of them. */
export async function telemetryChecks(
  { environment, telemetry = {} }: ConfiguredEnvironment,
  examples: Required<Peer>[],
  now: Date,
  ask: Ask,
): Promise<SetupCheck[]> {
  if (examples.length === 0) return [];
  const { logs, spans, alerts } = telemetry;
  const deployments = examples.map(({ deployment }) => deployment);
  const tryTo = (
    what: string,
    keys: string,
    question: (signal: AbortSignal) => Promise<string>,
  ): Promise<SetupCheck[]> =>
    ask(
      {
        id: `${what}-readable`,
        optional: true,
        message: `The ${what} cannot be read, so diagnoses go without them.`,
        remedy: `Remove that cause, or correct ${keys} under chaos.environments.${environment.name}.`,
      },
      question,
    );
  const checks = await Promise.all([
    logs &&
      tryTo('logs', 'logs', async signal => {
        const service = await findLogging(logs, deployments, now, signal);
        return `The logs of ${service} were found.`;
      }),
    spans &&
      tryTo('traces', 'traces', async signal => {
        const service = await findTraced(spans, examples, now, signal);
        return `The traces of ${service} were found.`;
      }),
    alerts &&
      tryTo('alerts', 'alerts, or alertmanager and rules,', async signal => {
        const held = await alerts.held(deployments, signal);
        await alerts.record(
          { deployments, ...before(now, ALERTS_LOOK_BACK_MS), held },
          signal,
        );
        return 'The source of alerts answers.';
      }),
  ]);
  return checks.flatMap(some => some ?? []);
}
