import { SetupCheck, SignalDiscovery } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { DrillContext } from '../preflight/DrillContext';
import { Ask } from './ask';
import { forEach } from './exampleChecks';

const id = 'signals-fresh';

/** Whether the requests of services that run in the environment can be counted, and by what. */
export async function signalChecks(
  { environment, signals }: ConfiguredEnvironment,
  examples: Required<Peer>[],
  { settings, corrections }: Pick<DrillContext, 'settings' | 'corrections'>,
  ask: Ask,
): Promise<{ checks: SetupCheck[]; signals?: SignalDiscovery }> {
  const section = `chaos.environments.${environment.name}.signals`;
  if (!signals) {
    const message = 'It has no signals, so no drill can be measured.';
    const remedy = `Configure ${section}: Prometheus, the services' /metrics, or HTTP probes.`;
    return { checks: [{ id, passed: false, message, remedy }] };
  }
  const maxAgeSeconds = settings.drills.maxSignalAgeSeconds;
  const failure = {
    id,
    message: 'The source does not answer.',
    remedy: `Start it, or correct ${section}.`,
  };
  const wording = {
    id,
    fine: 'There are fresh signals for',
    wrong: 'There are no fresh signals for',
  };
  if (!signals.discover || examples.length === 0)
    return {
      checks: await forEach(examples, wording, example =>
        ask(failure, signal =>
          signals.check({ services: [example], maxAgeSeconds }, signal),
        ),
      ),
    };

  let found: SignalDiscovery | undefined;
  // All are asked for together, since one of them may be a proxy that counts for the others.
  const checks = await ask(failure, async signal => {
    const ids = examples.map(({ service }) => service.id);
    const request = {
      services: examples,
      maxAgeSeconds,
      corrections: await corrections?.of(environment.name, ids),
    };
    const { services } = (found = await signals.discover!(request, signal));
    // A database or a queue has no request metrics to find, and its drills need none.
    const expected = examples.filter(
      ({ service }) => !service.entityRef?.startsWith('resource:'),
    );
    return forEach(
      expected.length > 0 ? expected : examples,
      wording,
      example =>
        services
          .filter(({ service }) => service === example.service.id)
          .map(({ state, message, remedy }) => ({
            id,
            passed: state === 'measured' || state === 'idle',
            message,
            remedy,
          })),
    );
  });
  return { checks, signals: found };
}
