import { Clock, within } from '@faultline/connectors';
import { ConfiguredEnvironment } from '../../environments/ConfiguredEnvironment';
import { messageOf } from '../../platform/messageOf';
import { DrillRecorder } from './DrillRecorder';

const CALL_TIMEOUT_MS = 5000;

/** Does something that a drill can do without, and notes in its report if that fails. */
async function attempt(
  recorder: DrillRecorder,
  clock: Clock,
  failure: string,
  action: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  await within(clock, CALL_TIMEOUT_MS, action).catch(error =>
    recorder.note(`${failure}: ${messageOf(error)}`),
  );
}

/** Ends a drill's load and its silence. Both also end by themselves. */
export async function releaseEnvironment(
  configured: ConfiguredEnvironment,
  recorder: DrillRecorder,
  clock: Clock,
): Promise<void> {
  const { id, silenceId } = recorder.drill;
  await Promise.all([
    attempt(
      recorder,
      clock,
      'The load could not be ended, and is left to the sweeper',
      signal => configured.environment.load.remove(id, signal),
    ),
    silenceId &&
      attempt(
        recorder,
        clock,
        'The silence could not be lifted, and runs out by itself',
        async signal => configured.silences?.lift(silenceId, signal),
      ),
  ]);
}
