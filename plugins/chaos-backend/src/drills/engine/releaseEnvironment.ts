import { Clock, within } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { messageOf } from '../../platform/messageOf';
import { ConfiguredEnvironment } from '../../environments/ConfiguredEnvironment';
import { DrillRecorder } from './DrillRecorder';
import { Removal } from './removeFault';

const CALL_TIMEOUT_MS = 5000;

/** Does something that a drill can do without, and notes in its report if that fails. */
export async function attempt(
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
  const { report, work } = recorder.record;
  await Promise.all([
    attempt(
      recorder,
      clock,
      'The load could not be ended, and is left to the sweeper',
      signal => configured.environment.load.remove(report.id, signal),
    ),
    work.silenceId &&
      attempt(
        recorder,
        clock,
        'The silence could not be lifted, and runs out by itself',
        async signal => configured.silences?.lift(work.silenceId!, signal),
      ),
  ]);
}

/** What a report says after an attempt to remove its fault. */
export function cleanupAfter(
  removal: Removal,
  { report, work }: DrillRecorder['record'],
): Pick<DrillReport, 'cleanup' | 'outstanding' | 'injection'> {
  const injection = report.injection!;
  return removal.goneAt === undefined
    ? {
        cleanup: 'unconfirmed',
        outstanding: {
          message: `The fault on ${report.service} was not seen to end. ${removal.doubt}`,
          remedy: work.fault!.manualRemoval,
        },
        injection: { ...injection, end: null },
      }
    : {
        cleanup: 'confirmed',
        outstanding: null,
        injection: {
          ...injection,
          end: injection.end ?? new Date(removal.goneAt).toISOString(),
        },
      };
}
