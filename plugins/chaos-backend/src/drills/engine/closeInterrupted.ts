import { isoNow } from '@faultline/connectors';
import { DrillContext } from '../DrillContext';
import { DrillRecord } from '../DrillRecord';
import { finish } from './finish';
import { DrillRecorder } from './DrillRecorder';
import { cleanupAfter, releaseEnvironment } from './releaseEnvironment';
import { removeFault } from './removeFault';

/** Cleans up after a drill from its stored record alone. It never injects. */
export async function closeInterrupted(
  recorder: DrillRecorder,
  { environments, clock, settings }: DrillContext,
): Promise<DrillRecord> {
  const { report, work } = recorder.record;
  const configured = environments.get(report.environment);
  const message = `The backend that ran it stopped answering during the ${report.stage} stage.`;
  if (report.stopReason) recorder.note(message);
  recorder.update({
    stopReason: report.stopReason ?? {
      kind: 'interrupted',
      message,
      at: isoNow(clock),
    },
  });

  const removing = async (): Promise<void> => {
    if (!work.fault) return;
    const runner = configured?.runners.find(
      ({ name }) => name === work.fault!.runner,
    );
    const removal = runner
      ? await removeFault(runner, work.fault.state, {
          clock,
          seconds: settings.drills.removalSeconds,
          createInDoubt: false,
        })
      : {
          doubt: `The ${work.fault.runner} runner of ${report.environment} is no longer configured.`,
        };
    // Where the effect outlived the runner's word, that word confirms nothing.
    if (!work.fault.lingering)
      recorder.update(cleanupAfter(removal, recorder.record));
  };
  await Promise.all([
    removing(),
    configured && releaseEnvironment(configured, recorder, clock),
  ]);
  return { work, report: finish(report, 'aborted', clock) };
}
