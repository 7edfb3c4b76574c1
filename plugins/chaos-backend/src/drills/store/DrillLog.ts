import { setImmediate as nextTurn } from 'node:timers/promises';
import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock, sleep, within } from '@faultline/connectors';
import { Knex } from 'knex';
import { chunk } from 'lodash';
import { messageOf } from '../../platform/messageOf';
import { serialised } from '../../platform/serialised';
import { Drill } from '../state/Drill';
import { Milestone } from '../state/milestonesBetween';
import { DRILL_JSON } from './DRILL_JSON';
import { readDrills } from './DrillRow';

const BATCH = 50;
const POLL_MS = 1000;

interface EventRow {
  position: number;
  drill_id: string;
  type: Milestone['type'];
  summary: string;
}

export interface LogEntry extends Milestone {
  /** As it is now, which may be later than the entry. */
  drill: Drill;
}

export interface Follower {
  /** Its place in the log is stored under this name, and shared by all backends. */
  name: string;
  types: Milestone['type'][];
  /** Called exactly once for each entry, in order, in the transaction that moves its place on. */
  store?(entry: LogEntry, transaction: Knex.Transaction): Promise<void>;
  /** Called at most once for each entry, after that transaction. */
  react?(entries: LogEntry[]): Promise<void> | void;
}

/** Call it at the gate, so that entries become visible in the order of their positions. */
export async function appendMilestones(
  transaction: Knex,
  drillId: string,
  milestones: Milestone[],
): Promise<void> {
  for (const { type, summary } of milestones)
    await transaction('drill_events')
      .insert({
        drill_id: drillId,
        type,
        summary: DRILL_JSON.summary.write(summary),
      })
      .onConflict(['drill_id', 'type'])
      .ignore();
}

/** The append-only log of what drills have reached. Whatever follows a drill reads it, so a backend may die at any point. */
export class DrillLog {
  private readonly followers = new Map<string, () => Promise<void>>();
  private readonly failing = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    private readonly knex: Knex,
    private readonly context: {
      clock: Clock;
      logger: LoggerService;
      onFollowed(): void;
    },
  ) {}

  /** Gives a function that resolves once the follower has read all that was logged before the call. */
  async follow(follower: Follower): Promise<() => Promise<void>> {
    await this.knex('drill_event_followers')
      .insert({ name: follower.name, position: 0 })
      .onConflict('name')
      .ignore();
    const catchUp = serialised(async () => {
      while (await this.readBatch(follower));
    });
    this.followers.set(follower.name, catchUp);
    return catchUp;
  }

  /** Has every follower read on now. It never throws. */
  async catchUp(): Promise<void> {
    await Promise.all(
      [...this.followers].map(async ([name, catchUp]) => {
        try {
          await catchUp();
          this.failing.delete(name);
        } catch (error) {
          if (!this.failing.has(name))
            this.context.logger.warn(
              `The ${name} could not follow the drills: ${messageOf(error)}`,
            );
          this.failing.add(name);
        }
      }),
    );
  }

  async start(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      this.catchUp();
      await sleep(this.context.clock, POLL_MS, signal);
    }
  }

  async shutDown(): Promise<void> {
    this.closing.abort();
    await within(this.context.clock, 10 * POLL_MS, () => this.catchUp()).catch(
      () => {},
    );
  }

  /** Gives whether there may be more. */
  private async readBatch({
    name,
    types,
    store,
    react,
  }: Follower): Promise<boolean> {
    const { knex } = this;
    const rows: EventRow[] = await knex('drill_events')
      .where(
        'position',
        '>',
        knex('drill_event_followers').where({ name }).select('position'),
      )
      .whereIn('type', types)
      .orderBy('position')
      .limit(BATCH);
    const taken: LogEntry[] = [];
    let isOvertaken = false;
    try {
      // With nothing to store, one backend takes them all, so that two never react out of order.
      for (const part of chunk(rows, store ? 1 : BATCH)) {
        const entries = await this.entriesOf(part);
        const isOurs = await knex.transaction(async transaction => {
          // A second backend waits here until the first has committed, which keeps the order.
          const moved = await transaction('drill_event_followers')
            .where({ name })
            .where('position', '<', part[0].position)
            .update({ position: part.at(-1)!.position });
          if (moved)
            for (const entry of entries) await store?.(entry, transaction);
          return moved;
        });
        if (isOurs) taken.push(...entries);
        else isOvertaken = true;
      }
    } finally {
      if (taken.length > 0) {
        await react?.(taken);
        this.context.onFollowed();
      }
    }
    return isOvertaken || rows.length === BATCH;
  }

  private async entriesOf(rows: EventRow[]): Promise<LogEntry[]> {
    const entries: LogEntry[] = [];
    for (const { drill_id: id, type, summary } of rows) {
      // SQLite answers at once, so a long backlog would keep a Stop waiting.
      await nextTurn();
      const [drill] = await readDrills(this.knex, drills =>
        drills.where({ id }),
      );
      if (drill)
        entries.push({
          type,
          summary: DRILL_JSON.summary.read(summary),
          drill,
        });
    }
    return entries;
  }
}
