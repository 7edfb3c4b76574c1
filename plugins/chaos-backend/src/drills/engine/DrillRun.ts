import { within } from '@faultline/connectors';
import { DrillContext } from '../../preflight/DrillContext';
import { holdsReach } from '../state/Drill';
import { DrillRecorder } from './DrillRecorder';
import { Preparation } from './Preparation';
import { releaseEnvironment } from './releaseEnvironment';
import { removeFault } from './removeFault';
import { failureOf, StopSwitch } from './StopSwitch';
import { SweepRun } from './SweepRun';
import { UnderChaos } from './UnderChaos';

const LOAD_STOP_MS = 5000;

/**
 * Does what a drill's activity asks for, and tells `advance` what came of it, until the drill gives
 * up its reach. A drill that was taken over is only cleaned up: `advance` never has it inject.
 */
export class DrillRun {
  private readonly preparation: Preparation;
  private readonly sweep?: SweepRun;
  private chaos?: UnderChaos;

  constructor(
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {
    this.preparation = new Preparation(recorder, stop, context);
    if (recorder.drill.spec.sweep)
      this.sweep = new SweepRun(recorder, stop, context);
  }

  async run(): Promise<void> {
    const { recorder, stop, context } = this;
    while (holdsReach(recorder.drill)) {
      for (const reason of stop.requests)
        recorder.apply({ type: 'stopped', reason });
      try {
        await this.perform();
      } catch (error) {
        context.logger.error(
          `Drill ${recorder.drill.id} failed to run`,
          error as Error,
        );
        const reason = failureOf(error, context.clock);
        stop.request(reason);
        recorder.apply({ type: 'failed', reason, firstReason: stop.reason! });
      }
    }
  }

  private async perform(): Promise<void> {
    const { recorder, preparation } = this;
    const { activity } = recorder.drill;
    const ofSweep = this.sweep?.work[activity];
    if (ofSweep) return ofSweep();
    switch (activity) {
      case 'queued':
        return recorder.apply({ type: 'claimed' });
      case 'checking':
        return preparation.check();
      case 'starting-load':
        return preparation.startLoad();
      case 'measuring':
        return preparation.measure();
      case 'rechecking':
        return preparation.recheck();
      case 'injecting':
        this.chaos = new UnderChaos(
          preparation.ready,
          recorder,
          this.stop,
          this.context,
        );
        return this.chaos.inject();
      case 'removing':
        await this.chaos?.remove();
        return this.removeFromRecord();
      case 'recovering':
        return this.chaos!.awaitRecovery();
      case 'judging':
        return this.chaos!.judge();
      case 'releasing':
        return this.release();
      default:
        throw new Error(`There is nothing to do while ${activity}.`);
    }
  }

  /** Removes what is still to be removed. It needs nothing but what is stored, so any backend can do it. */
  private async removeFromRecord(): Promise<void> {
    const {
      recorder,
      context: { environments, clock, settings },
    } = this;
    const { spec, injections } = recorder.drill;
    const { environment } = spec.experiment.blastRadius;
    await Promise.all(
      injections
        .filter(({ status }) => status === 'removing')
        .map(async ({ id, runner: name, state }) => {
          const runner = environments
            .get(environment)
            ?.runners.find(each => each.name === name);
          const removal = runner
            ? await removeFault(runner, state, {
                clock,
                seconds: settings.drills.removalSeconds,
                createInDoubt: false,
              })
            : {
                doubt: `The ${name} runner of ${environment} is no longer configured.`,
              };
          recorder.apply({ type: 'removal-ended', id, removal });
        }),
    );
  }

  private async release(): Promise<void> {
    const {
      recorder,
      chaos,
      context: { environments, clock },
    } = this;
    const { spec, stage } = recorder.drill;
    const configured = environments.get(
      spec.experiment.blastRadius.environment,
    );
    const leave = async (): Promise<void> => {
      await chaos?.silenceAftermath();
      await this.sweep?.close();
      // Whatever the load cannot stop by itself, releasing the environment removes or reports.
      await within(clock, LOAD_STOP_MS, async () =>
        this.preparation.load?.stop(),
      ).catch(() => {});
      if (configured && stage !== 'queued' && stage !== 'preflight')
        await releaseEnvironment(configured, recorder, clock);
    };
    const [gathered] = await Promise.all([chaos?.gatherer?.finish(), leave()]);
    recorder.diagnosisInput = gathered?.input;
    recorder.apply({ type: 'released', logOwners: gathered?.logOwners });
  }
}
