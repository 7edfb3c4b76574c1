import { SetupCheck } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Ask } from './ask';

/** Not optional: whoever configured silences does not want a drill to page. */
export async function silenceChecks(
  { environment, silences }: ConfiguredEnvironment,
  examples: Required<Peer>[],
  ask: Ask,
): Promise<SetupCheck[]> {
  if (!silences?.preview || examples.length === 0) return [];
  return ask(
    {
      id: 'alerts-silenced',
      message: 'Alerts cannot be silenced, so a drill would page on-call.',
      remedy: `Start it, or correct alertmanager or alerts under chaos.environments.${environment.name}.`,
    },
    async signal => {
      const { failure } = await silences.preview!(examples, signal);
      if (failure) throw new Error(failure);
      return "The system that silences a drill's alerts answers.";
    },
  );
}
