import { createHash, randomUUID } from 'node:crypto';
import { NotFoundError } from '@backstage/errors';
import { isoNow, within } from '@faultline/connectors';
import { OutsideEnvironmentError, violationsOf } from '@faultline/core';
import {
  DrillReport,
  Experiment,
  Service,
  StopReason,
} from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { constraintsFor } from '../constraints/constraintsFor';
import {
  ExperimentService,
  OfferChoice,
} from '../experiments/ExperimentService';
import { DrillContext } from '../preflight/DrillContext';
import { DrillWorker } from './DrillWorker';
import { Drill, newDrill } from './state/Drill';
import { DrillStore } from './store/DrillStore';
import { SafetyStore } from './store/SafetyStore';

const LOOKUP_TIMEOUT_MS = 5000;

export type StartRequest = ({ experiment: Experiment } | OfferChoice) & {
  reason?: string;
  revision?: string;
  /** The same request with the same key gives the first drill. */
  idempotencyKey?: string;
};

interface DrillServiceOptions {
  context: DrillContext;
  store: DrillStore;
  safety: SafetyStore;
  worker: DrillWorker;
  experiments: ExperimentService;
  access: Access;
  audit: Audit;
  maxActive: number;
}

/** Starts and stops drills on somebody's authority, and audits it. */
export class DrillService {
  constructor(private readonly options: DrillServiceOptions) {}

  start(caller: Caller, request: StartRequest): Promise<DrillReport> {
    const { store, worker, experiments, access, audit, maxActive } =
      this.options;
    const { reason, idempotencyKey: key, ...wanted } = request;
    const idempotencyKey =
      key &&
      createHash('sha256')
        .update(JSON.stringify([caller.name, key, wanted]))
        .digest('hex');
    const target =
      'experiment' in request
        ? request.experiment.target.service
        : request.entityRef;
    return audit.around(
      {
        eventId: 'drill-start',
        request: caller.request,
        meta: { by: caller.name, reason, target },
      },
      async () => {
        const service = await ('experiment' in request
          ? experiments.serviceById(target)
          : experiments.serviceByRef(target));
        await access.requireRun(caller, service);
        // Before the offer is looked for, which the first drill may have taken away.
        const earlier = await store.startedUnder(idempotencyKey);
        if (earlier) return earlier;
        const experiment =
          'experiment' in request
            ? request.experiment
            : await experiments.choose(service, request);
        const drill = await this.create(service, experiment, {
          startedBy: caller.name,
          reason,
          pipelineRevision: request.revision,
        });
        const report = await store.add(drill, { maxActive, idempotencyKey });
        worker.wake();
        return report;
      },
      ({ id, title, environment }) => ({ drillId: id, title, environment }),
    );
  }

  /** A drill that fits the topology and the constraints, ready to be queued. Authority is the caller's to check. */
  async create(
    service: Service,
    experiment: Experiment,
    start: Pick<Drill, 'startedBy' | 'reason' | 'pipelineRevision'>,
  ): Promise<Drill> {
    const { context, experiments } = this.options;
    const spec = await experiments.specOf(service, experiment);
    await this.requireWithinBounds(spec.experiment, service);
    return newDrill(spec, {
      ...start,
      id: randomUUID(),
      createdAt: isoNow(context.clock),
    });
  }

  stop(caller: Caller, drillId: string, reason?: string): Promise<DrillReport> {
    const { store, worker, access, audit } = this.options;
    return audit.around(
      {
        eventId: 'drill-stop',
        request: caller.request,
        meta: { by: caller.name, reason, drillId },
      },
      async () => {
        await access.requireStop(caller);
        const stopReason = this.stopReason(
          'person',
          caller,
          'stopped it',
          reason,
        );
        worker.stopLocally(stopReason, drillId);
        await store.requestStop(drillId, stopReason);
        worker.wake();
        return store.report(drillId);
      },
    );
  }

  stopAll(caller: Caller, reason?: string): Promise<void> {
    const { safety, worker, access, audit } = this.options;
    return audit.around(
      {
        eventId: 'stop-all',
        request: caller.request,
        meta: { by: caller.name, reason },
      },
      async () => {
        await access.requireStop(caller);
        const stopReason = this.stopReason(
          'stop-all',
          caller,
          'stopped all drills',
          reason,
        );
        worker.stopLocally(stopReason);
        await safety.stopAll(
          { by: caller.name, at: stopReason.at, reason },
          stopReason,
        );
        worker.wake();
      },
    );
  }

  /** The cleanup stays `unconfirmed`: a person's word is recorded as just that. */
  async releaseLock(
    drillId: string,
    by: string,
    reason?: string,
  ): Promise<void> {
    const { store, context } = this.options;
    const event = { type: 'lock-released', by, reason } as const;
    if (!(await store.amend(drillId, event, isoNow(context.clock)))) {
      throw new NotFoundError(
        `Drill ${drillId} holds no lock. It may have been confirmed or released already.`,
      );
    }
  }

  private stopReason(
    kind: StopReason['kind'],
    { name }: Caller,
    did: string,
    reason?: string,
  ): StopReason {
    return {
      kind,
      by: name,
      at: isoNow(this.options.context.clock),
      message: `${name} ${did}${reason ? ` (${reason})` : ''}.`,
    };
  }

  /** Pre-flight checks all of this again, and refuses the drill if the environment cannot be asked. */
  private async requireWithinBounds(
    experiment: Experiment,
    service: Service,
  ): Promise<void> {
    const { environments, clock } = this.options.context;
    const name = experiment.blastRadius.environment;
    const configured = environments.get(name);
    if (!configured)
      throw new OutsideEnvironmentError(
        `blastRadius.environment: "${name}" is not one of: ${
          [...environments.keys()].join(', ') || '(none is configured)'
        }.`,
      );
    const deployment = await within(clock, LOOKUP_TIMEOUT_MS, signal =>
      configured.environment.find(service, signal),
    ).catch(() => undefined);
    const violations = violationsOf(
      experiment,
      await constraintsFor(service, this.options.context, deployment),
      deployment,
    );
    if (violations.length > 0)
      throw Object.assign(violations[0], {
        message: violations.map(({ message }) => message).join(' '),
      });
  }
}
