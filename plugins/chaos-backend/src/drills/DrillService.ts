import { createHash, randomUUID } from 'node:crypto';
import { NotFoundError } from '@backstage/errors';
import { isoNow, within } from '@faultline/connectors';
import {
  bySteps,
  OutsideEnvironmentError,
  stepViolations,
} from '@faultline/core';
import {
  DrillReport,
  Experiment,
  Service,
  stepsOf,
  StopReason,
  targetsOf,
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

  /** For an entity, `choose` makes the experiment in place of its offers. */
  start(
    caller: Caller,
    request: StartRequest,
    choose?: (service: Service) => Promise<Experiment>,
  ): Promise<DrillReport> {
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
        ? targetsOf(request.experiment).join(', ')
        : request.entityRef;
    return audit.around(
      {
        eventId: 'drill-start',
        request: caller.request,
        meta: { by: caller.name, reason, target },
      },
      async () => {
        const services =
          'experiment' in request
            ? await experiments.targetsOf(request.experiment)
            : [await experiments.serviceByRef(target)];
        for (const service of services)
          await access.requireRun(caller, service);
        // Before the offer is looked for, which the first drill may have taken away.
        const earlier = await store.startedUnder(idempotencyKey);
        if (earlier) return earlier;
        const experiment =
          'experiment' in request
            ? request.experiment
            : await (choose?.(services[0]) ??
                experiments.choose(services[0], request));
        for (const id of targetsOf(experiment).slice(services.length)) {
          services.push(await experiments.serviceById(id));
          await access.requireRun(caller, services.at(-1)!);
        }
        const drill = await this.create(services, experiment, {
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

  /** A drill that fits the topology and the constraints, ready to be queued. The caller checks its authority for each of `targets`. */
  async create(
    targets: Service[],
    experiment: Experiment,
    start: Pick<Drill, 'startedBy' | 'reason' | 'pipelineRevision'>,
  ): Promise<Drill> {
    const { context, experiments } = this.options;
    const spec = await experiments.specOf(targets, experiment);
    await this.requireWithinBounds(spec.experiment, targets);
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
    targets: Service[],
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
    const perStep = await Promise.all(
      stepsOf(experiment).map(async step => {
        const service = targets.find(({ id }) => id === step.target.service)!;
        const deployment = await within(clock, LOOKUP_TIMEOUT_MS, signal =>
          configured.environment.find(service, signal),
        ).catch(() => undefined);
        return stepViolations(
          experiment,
          step,
          await constraintsFor(service, this.options.context, deployment),
          deployment,
        );
      }),
    );
    const violations = perStep.flat();
    const messages = bySteps(
      perStep.map(some => some.map(({ message }) => message)),
      message => message,
      (_, message) => message,
    );
    if (violations.length > 0)
      throw Object.assign(violations[0], {
        message: messages.join(' '),
      });
  }
}
