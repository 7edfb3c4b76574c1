import { SetupCheck } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { Site } from '../sites/Site';
import { Ask } from './ask';

const LOOK_BACK_MS = 60_000;

/** Reads a little from each source of a drill's diagnosis. A drill runs without any of them. */
export async function telemetryChecks(
  { environment, telemetry = {} }: Site,
  { service, deployment }: Required<Peer>,
  end: Date,
  ask: Ask,
): Promise<SetupCheck[]> {
  const { logs, spans, alerts } = telemetry;
  const period = { start: new Date(end.getTime() - LOOK_BACK_MS), end };
  const deployments = [deployment];
  const tryTo = (
    what: string,
    keys: string,
    read: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<SetupCheck[]> =>
    ask(
      {
        id: `${what}-readable`,
        optional: true,
        message: `The ${what} of ${service.id} cannot be read, so diagnoses go without them.`,
        remedy: `Remove that cause, or correct ${keys} under chaos.environments.${environment.name}.`,
      },
      async signal => {
        await read(signal);
        return `The source of ${what} answers for ${service.id}.`;
      },
    );
  const checks = await Promise.all([
    logs &&
      tryTo('logs', 'logs', signal =>
        logs({ deployment, ...period, limit: 1 }, signal),
      ),
    spans &&
      tryTo('traces', 'traces', signal =>
        spans({ service: service.id, ...period, limit: 1 }, signal),
      ),
    alerts &&
      tryTo('alerts', 'alertmanager and rules', async signal => {
        const held = await alerts.held(deployments, signal);
        return alerts.record({ deployments, ...period, held }, signal);
      }),
  ]);
  return checks.flatMap(some => some ?? []);
}
