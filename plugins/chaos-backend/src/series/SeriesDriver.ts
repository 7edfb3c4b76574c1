import { InputError, NotFoundError } from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import {
  ConstraintError,
  isCampaign,
  measuresOf,
  nextMove,
  titleOf,
} from '@faultline/core';
import {
  DrillReport,
  Experiment,
  Series,
  SeriesStep,
} from '@faultline/plugin-chaos-common';
import { Audit } from '../access/Audit';
import { DrillService } from '../drills/DrillService';
import { DrillWorker } from '../drills/DrillWorker';
import { Drill } from '../drills/state/Drill';
import { toReport } from '../drills/state/toReport';
import { DrillStore } from '../drills/store/DrillStore';
import { ExperimentService } from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { SeriesRecord, SeriesStore } from './SeriesStore';

/** After a longer outage, nobody expects the next fault any more. */
const MAX_PAUSE_MS = 60 * 60_000;
/** How long a person's pause may keep a series open. */
const MAX_HOLD_MS = 24 * 60 * 60_000;

export interface SeriesDriverOptions {
  context: Pick<DrillContext, 'clock' | 'logger'>;
  store: SeriesStore;
  reports: Pick<DrillStore, 'report'>;
  drills: Pick<DrillService, 'create'>;
  experiments: Pick<ExperimentService, 'targetsOf'>;
  worker: Pick<DrillWorker, 'wake'>;
  audit: Pick<Audit, 'record'>;
}

function stepOf({
  id,
  title,
  verdict,
  hypothesisHeld,
  summary,
  edges,
}: DrillReport): SeriesStep {
  return { title, drillId: id, verdict, hypothesisHeld, summary, edges };
}

/** A drill that a restart ended before it injected can be run again. One that injected never is. */
function mustBeRepeated({ stopReason, cleanup }: DrillReport): boolean {
  return (
    cleanup === 'not-needed' &&
    (stopReason?.kind === 'shutdown' || stopReason?.kind === 'interrupted')
  );
}

/** Why no rule may go on after this drill. */
function dangerAfter({
  stopReason,
  cleanup,
  recovery,
  title,
  stopRequested,
}: DrillReport): string | undefined {
  if (stopReason?.kind === 'person' || stopReason?.kind === 'stop-all')
    return stopReason.message;
  if (cleanup === 'unconfirmed')
    return `The fault of "${title}" may still be there.`;
  // A guard's reason stays in the report when a person then stops the wait for recovery.
  if (stopRequested) return `Somebody stopped "${title}".`;
  return recovery?.recovered === false
    ? `The system was not seen to recover from "${title}".`
    : undefined;
}

/** Carries series on. It keeps nothing in memory, and any number of backends may run it at once. */
export class SeriesDriver {
  constructor(private readonly options: SeriesDriverOptions) {}

  /** What fails here, such as a full queue or a catalog that is down, is tried again at the next call. */
  async advanceAll(): Promise<void> {
    for (const id of await this.options.store.runningIds())
      await this.advance(id);
  }

  async advance(id: string): Promise<void> {
    const { store, context } = this.options;
    try {
      while (await this.takeStep(await store.get(id)));
    } catch (error) {
      context.logger.warn(`Series ${id} has to wait: ${messageOf(error)}`);
    }
  }

  /** Gives whether there may be more to do at once. */
  private async takeStep(record: SeriesRecord): Promise<boolean> {
    const { series, stopRequest } = record;
    if (series.endedAt) return false;
    const { clock } = this.options.context;
    const steps = series.steps.filter(step => step.verdict);
    const lastId = series.steps.findLast(step => step.drillId)?.drillId;
    const last = lastId ? await this.options.reports.report(lastId) : undefined;
    if (last && last.stage !== 'done') return false;
    if (last && steps.length < series.steps.length && !mustBeRepeated(last))
      steps.push({
        ...stepOf(last),
        ...(isCampaign(series) && { measures: measuresOf(last) }),
      });

    const { next, conclusion } = nextMove(series.plan, steps);
    const end = (why?: string): Promise<boolean> =>
      this.end(record, steps, conclusion, why);
    const stop = stopRequest?.message ?? (last && dangerAfter(last));
    if (stop || !next) return end(stop);
    if (series.pause) {
      if (clock.now() - Date.parse(series.pause.at) > MAX_HOLD_MS)
        return end('It was paused for more than a day.');
      if (series.steps.some(step => !step.verdict))
        await this.options.store.commit(record, { ...series, steps });
      return false;
    }
    const idleSince = Math.max(
      Date.parse(last?.endedAt ?? series.createdAt),
      Date.parse(series.resumedAt ?? series.createdAt),
    );
    if (clock.now() - idleSince > MAX_PAUSE_MS)
      return end('It could not go on for more than an hour.');

    const created = await this.createDrill(record, next);
    if ('lostAuthority' in created) return end(created.lostAuthority);
    if ('refusal' in created) {
      const refused: SeriesStep = {
        title: titleOf(next),
        verdict: 'refused',
        hypothesisHeld: null,
        summary: `Refused: ${created.refusal}`,
      };
      await this.options.store.commit(record, {
        ...series,
        steps: [...steps, refused],
      });
      return true;
    }
    return this.queue(record, steps, created);
  }

  private async createDrill(
    { series, owners }: SeriesRecord,
    experiment: Experiment,
  ): Promise<Drill | { refusal: string } | { lostAuthority: string }> {
    const { experiments, drills } = this.options;
    try {
      const targets = await experiments.targetsOf(experiment);
      const service = targets.find(
        ({ id, owner }) => owners[id] !== (owner ?? null),
      );
      if (service)
        return {
          lostAuthority: `${service.id} has another owner than when ${series.startedBy} started the series.`,
        };
      return await drills.create(targets, experiment, {
        startedBy: series.startedBy,
        reason: `A step of "${series.title}"`,
        ...(series.plan.kind === 'gate' && {
          pipelineRevision: series.plan.revision,
        }),
      });
    } catch (error) {
      if (
        [InputError, NotFoundError, ConstraintError].some(
          type => error instanceof type,
        )
      )
        return { refusal: messageOf(error) };
      throw error;
    }
  }

  private async queue(
    record: SeriesRecord,
    steps: SeriesStep[],
    drill: Drill,
  ): Promise<boolean> {
    const { store, worker, audit } = this.options;
    const { series } = record;
    const report = toReport(drill);
    const { id: drillId, title, service, environment } = report;
    const running = {
      ...series,
      summary: `Drill ${steps.length + 1}: ${title}.`,
      steps: [...steps, stepOf(report)],
    };
    if (!(await store.commit(record, running, drill))) return true;
    worker.wake();
    await audit.record('drill-start', {
      by: series.startedBy,
      seriesId: series.id,
      target: service,
      drillId,
      title,
      environment,
    });
    return false;
  }

  private async end(
    record: SeriesRecord,
    steps: SeriesStep[],
    conclusion: string,
    why?: string,
  ): Promise<boolean> {
    const { store, audit, context } = this.options;
    const series: Series = {
      ...record.series,
      steps,
      state: why ? 'stopped' : 'finished',
      summary: why ? `${why} ${conclusion}` : conclusion,
      endedAt: isoNow(context.clock),
    };
    const { id: seriesId, entityRef, state, summary } = series;
    if (await store.commit(record, series))
      await audit.record('series-end', { seriesId, entityRef, state, summary });
    return false;
  }
}
