import { randomUUID } from 'node:crypto';
import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock, isoNow } from '@faultline/connectors';
import { constraintsSchema, drillSettingsSchema } from '@faultline/core';
import {
  DrillReport,
  Halt,
  Sample,
  StopReason,
  TargetLock,
} from '@faultline/plugin-chaos-common';
import { merge } from 'lodash';
import { DrillContext } from '../../drills/DrillContext';
import { DrillRecord, newRecord } from '../../drills/DrillRecord';
import { DrillWorker, Leases } from '../../drills/DrillWorker';
import { LeaseLostError } from '../../drills/store/LeaseStore';
import { Sweeper } from '../../drills/Sweeper';
import { ConfiguredEnvironment } from '../../environments/ConfiguredEnvironment';
import { DrillSpec } from '../../preflight/DrillSpec';
import { behave, simulatedEnvironment } from './simulatedEnvironment';
import { subjectOf } from './subjectOf';
import { directAnalysis } from '../directAnalysis';
import { VirtualClock } from './VirtualClock';
import { Failure, World } from './World';

const SHORT_WINDOWS = {
  baseline: { seconds: 5 },
  guards: { darkSeconds: 3 },
  removalSeconds: 5,
  recovery: { maxSeconds: 12, holdSeconds: 2 },
};

export interface SimulationOptions {
  subject?: DrillSpec;
  drills?: object;
  constraints?: object;
  configured?: Partial<ConfiguredEnvironment>;
  exports?: DrillContext['exports'];
}

/** The real worker on one drill, in a simulated world and time, with backends that can be killed. */
export class Simulation {
  readonly clock = new VirtualClock();
  readonly world = new World(this.clock);
  readonly samples: Sample[] = [];
  readonly logs: string[] = [];
  readonly told: DrillReport[] = [];
  database: Failure | 'read-only' = 'ok';
  halt: Halt | null = null;
  locks: TargetLock[] = [];
  record: DrillRecord;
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
    this.record = newRecord(options.subject ?? subjectOf(), {
      id: randomUUID(),
      startedBy: 'user:default/ann',
      createdAt: isoNow(this.clock),
    });
  }

  get report(): DrillReport {
    return this.record.report;
  }

  async run(): Promise<DrillReport> {
    this.startBackend();
    await this.clock.runUntil(() => this.report.stage === 'done');
    return this.report;
  }

  /** Does something as soon as the stored drill is in a stage. */
  inStage(stage: DrillReport['stage'], action: () => void): void {
    if (this.report.stage === stage) action();
    else if (this.report.stage !== 'done')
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
    const safety = {
      lockingDrills: async () =>
        this.report.cleanup === 'unconfirmed' && this.report.stage === 'done'
          ? [this.record]
          : [],
      unlock: async ({ report }: Pick<DrillRecord, 'report'>) =>
        !!(this.record = { ...this.record, report }),
    };
    const { context, leases } = this.backend;
    void new Sweeper({
      ...context,
      leases,
      store: { known: async () => [this.report.id] },
      safety,
      audit: { record: async () => {} },
    })
      .sweep()
      .then(() => (swept = true));
    await this.clock.runUntil(() => swept);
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
      exports: this.options.exports,
      clock,
      logger,
      settings: {
        constraints: constraintsSchema.parse(this.options.constraints ?? {}),
        drills: drillSettingsSchema.parse(
          merge({}, SHORT_WINDOWS, this.options.drills),
        ),
        headerSets: {},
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
    backend.worker = new DrillWorker(backend.leases, backend.context, {
      maxDrills: 1,
      listeners: [async report => void this.told.push(report)],
    });
    this.backend = backend;
    backend.worker.start();
  }

  private leasesOf(owner: string): Leases {
    const { lease } = this;
    const write = (): Promise<void> =>
      behave(
        this.database === 'read-only' ? 'throws' : this.database,
        'The database',
      );
    const copy = (record: DrillRecord): DrillRecord =>
      JSON.parse(JSON.stringify(record));
    return {
      owner,
      active: async () => {
        await behave(this.database, 'The database');
        return this.report.stage === 'done'
          ? []
          : [{ drillId: this.report.id, ...lease }];
      },
      claim: async () => {
        await write();
        if (lease.owner) return undefined;
        lease.owner = owner;
        return { record: copy(this.record), stopRequest: lease.stopRequest };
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
        return copy(this.record);
      },
      save: async (record, samples) => {
        const saved = copy(record);
        await write();
        if (lease.owner !== owner || this.report.stage === 'done')
          throw new LeaseLostError();
        this.record = saved;
        this.samples.push(...samples);
      },
    };
  }
}
