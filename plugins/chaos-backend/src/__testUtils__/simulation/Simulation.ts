import { randomUUID } from 'node:crypto';
import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock, isoNow } from '@faultline/connectors';
import { constraintsSchema, drillSettingsSchema } from '@faultline/core';
import {
  DrillEvidence,
  DrillReport,
  Halt,
  Sample,
  StopReason,
  TargetLock,
} from '@faultline/plugin-chaos-common';
import { merge } from 'lodash';
import { Diagnoser } from '../../diagnosis/Diagnoser';
import { DiagnosisContext } from '../../diagnosis/DrillDiagnosis';
import { DrillWorker, Leases } from '../../drills/DrillWorker';
import { advance } from '../../drills/state/advance';
import { DiagnosisInput } from '../../drills/state/DiagnosisInput';
import { Drill, holdsReach, newDrill } from '../../drills/state/Drill';
import {
  Milestone,
  milestonesBetween,
} from '../../drills/state/milestonesBetween';
import { toEvidence, toReport } from '../../drills/state/toReport';
import { DrillStore } from '../../drills/store/DrillStore';
import { LeaseLostError } from '../../drills/store/LeaseStore';
import { Sweeper } from '../../drills/Sweeper';
import { ConfiguredEnvironment } from '../../environments/ConfiguredEnvironment';
import { DrillContext } from '../../preflight/DrillContext';
import { DrillSpec } from '../../preflight/DrillSpec';
import { directAnalysis } from '../directAnalysis';
import { behave, simulatedEnvironment } from './simulatedEnvironment';
import { specOf } from './specOf';
import { VirtualClock } from './VirtualClock';
import { Failure, World } from './World';

const SHORT_WINDOWS = {
  baseline: { seconds: 5 },
  guards: { darkSeconds: 3 },
  removalSeconds: 5,
  recovery: { maxSeconds: 12, holdSeconds: 2 },
};

export interface SimulationOptions {
  spec?: DrillSpec;
  drills?: object;
  constraints?: object;
  configured?: Partial<ConfiguredEnvironment>;
  exports?: DiagnosisContext['exports'];
}

/** The real worker on one drill, in a simulated world and time, with backends that can be killed. */
export class Simulation {
  readonly clock = new VirtualClock();
  readonly world = new World(this.clock);
  readonly samples: Sample[] = [];
  readonly logs: string[] = [];
  readonly milestones: Milestone[] = [];
  database: Failure | 'read-only' = 'ok';
  halt: Halt | null = null;
  locks: TargetLock[] = [];
  drill: Drill;
  /** When it gave up its lease and its reach. */
  releasedAt?: string;
  private diagnosisInput?: DiagnosisInput;
  private readonly lease = {
    owner: null as string | null,
    heartbeat: 0,
    stopRequest: null as StopReason | null,
  };
  private backend!: {
    worker: DrillWorker;
    context: DrillContext;
    leases: Leases;
    alive: boolean;
  };

  constructor(private readonly options: SimulationOptions = {}) {
    this.drill = newDrill(options.spec ?? specOf(), {
      id: randomUUID(),
      startedBy: 'user:default/ann',
      createdAt: isoNow(this.clock),
    });
  }

  get report(): DrillReport {
    return toReport(this.drill);
  }

  get evidence(): DrillEvidence | undefined {
    return toEvidence(this.drill);
  }

  async run(): Promise<DrillReport> {
    this.startBackend();
    await this.clock.runUntil(() => this.drill.stage === 'done');
    return this.report;
  }

  /** Does something as soon as the stored drill is in a stage. */
  inStage(stage: DrillReport['stage'], action: () => void): void {
    if (this.drill.stage === stage) action();
    else if (this.drill.stage !== 'done')
      this.clock.after(100, () => this.inStage(stage, action));
  }

  requestStop(kind: 'person' | 'stop-all' = 'person'): void {
    this.lease.stopRequest = {
      kind,
      by: 'user:default/bob',
      message: 'user:default/bob stopped it.',
      at: isoNow(this.clock),
    };
  }

  /** As SIGKILL does: none of its timers fires again. Another backend starts. */
  crash(): void {
    this.backend.alive = false;
    this.startBackend();
  }

  shutDown(): void {
    void this.backend.worker.shutDown();
    this.startBackend();
  }

  async sweep(): Promise<void> {
    let swept = false;
    void this.startSweep().then(() => (swept = true));
    await this.clock.runUntil(() => swept);
  }

  /** For while the drill runs, which lets the time pass. */
  startSweep(): Promise<void> {
    const safety = {
      lockingDrills: async () => (holdsReach(this.drill) ? [] : [this.drill]),
    };
    const { context, leases } = this.backend;
    return new Sweeper({
      ...context,
      leases,
      store: this.store,
      safety,
      audit: { record: async () => {} },
    }).sweep();
  }

  private get store(): Pick<
    DrillStore,
    'known' | 'drill' | 'amend' | 'diagnosisInput' | 'awaitingDiagnosis'
  > {
    return {
      known: async () =>
        new Map(
          [this.drill, ...this.drill.injections].map(({ id }) => [
            id,
            this.drill.id,
          ]),
        ),
      drill: async () => this.drill,
      diagnosisInput: async () => this.diagnosisInput ?? null,
      awaitingDiagnosis: async () =>
        this.drill.activity === 'diagnosing' ? [this.drill.id] : [],
      amend: async (_, event, at) => {
        const before = this.drill;
        this.drill = advance(before, event, at);
        this.milestones.push(...milestonesBetween(before, this.drill));
        return this.drill !== before;
      },
    };
  }

  private startBackend(): void {
    const backend = { alive: true } as Simulation['backend'];
    const clock: Clock = {
      now: () => this.clock.now(),
      after: (ms, action) =>
        this.clock.after(ms, () => backend.alive && action()),
    };
    const log = (message: string, meta?: object): void =>
      void this.logs.push(`${message} ${JSON.stringify(meta ?? {})}`);
    const logger: LoggerService = {
      error: log,
      warn: log,
      info: log,
      debug: log,
      child: () => logger,
    };
    const environment = this.report.environment;
    backend.context = {
      analysis: directAnalysis,
      clock,
      logger,
      settings: {
        constraints: constraintsSchema.parse(this.options.constraints ?? {}),
        drills: drillSettingsSchema.parse(
          merge({}, SHORT_WINDOWS, this.options.drills),
        ),
        headerSets: {},
        k6Scripts: {},
      },
      environments: new Map([
        [
          environment,
          {
            ...simulatedEnvironment(this.world, clock, environment),
            ...this.options.configured,
          },
        ],
      ]),
      safety: { halt: async () => this.halt, locks: async () => this.locks },
    };
    backend.leases = this.leasesOf(randomUUID());
    const diagnoser = new Diagnoser(this.store, {
      ...backend.context,
      exports: this.options.exports ?? { save: async () => {} },
      onEnd() {},
    });
    backend.worker = new DrillWorker(backend.leases, backend.context, {
      maxDrills: 1,
      onRelease: () => diagnoser.resumeAbandoned(),
    });
    this.backend = backend;
    backend.worker.start();
    diagnoser.resumeAbandoned();
  }

  private leasesOf(owner: string): Leases {
    const { lease } = this;
    const write = (): Promise<void> =>
      behave(
        this.database === 'read-only' ? 'throws' : this.database,
        'The database',
      );
    const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value));
    return {
      owner,
      active: async () => {
        await behave(this.database, 'The database');
        return !holdsReach(this.drill)
          ? []
          : [{ drillId: this.drill.id, ...lease }];
      },
      claim: async () => {
        await write();
        if (lease.owner) return undefined;
        lease.owner = owner;
        return { drill: copy(this.drill), stopRequest: lease.stopRequest };
      },
      renew: async () => {
        await write();
        if (lease.owner === owner) lease.heartbeat++;
      },
      takeOver: async seen => {
        await write();
        if (seen.owner !== lease.owner || seen.heartbeat !== lease.heartbeat)
          return undefined;
        Object.assign(lease, { owner, heartbeat: lease.heartbeat + 1 });
        return copy(this.drill);
      },
      save: async (drill, unsaved) => {
        await write();
        if (lease.owner !== owner) throw new LeaseLostError();
        if (!holdsReach(this.drill)) {
          if (holdsReach(drill)) throw new LeaseLostError();
          return;
        }
        // What no drill changes is not copied, for speed.
        this.drill = { ...copy({ ...drill, spec: null }), spec: drill.spec };
        this.diagnosisInput =
          unsaved.diagnosisInput && copy(unsaved.diagnosisInput);
        if (!holdsReach(drill)) this.releasedAt = isoNow(this.clock);
        this.samples.push(...unsaved.samples);
        this.milestones.push(...unsaved.milestones);
      },
    };
  }
}
