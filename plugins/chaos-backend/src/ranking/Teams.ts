import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock } from '@faultline/connectors';
import { Service, Topology } from '@faultline/plugin-chaos-common';
import { Access } from '../access/Access';
import { messageOf } from '../platform/messageOf';

/** A team's page asks many times at once, and again at each poll. */
const FRESH_MS = 10_000;
const MAX_REMEMBERED = 1000;

export interface Team {
  /** The group, and every group below it. */
  groups: string[];
  /** The catalog's services that they own now. */
  services: Service[];
}

/** What a `team` in a query stands for. */
export class Teams {
  private readonly answers = new Map<
    string,
    { at: number; groups: Promise<Set<string>> }
  >();

  constructor(
    private readonly access: Pick<Access, 'withDescendants'>,
    private readonly topology: () => Promise<Topology>,
    private readonly context: {
      clock: Pick<Clock, 'now'>;
      logger: Pick<LoggerService, 'warn'>;
    },
  ) {}

  async get(group: string): Promise<Team> {
    const groups = await this.groupsOf(group);
    const { services } = await this.topology();
    return {
      groups: [...groups],
      services: services.filter(
        ({ entityRef, owner }) => entityRef && groups.has(owner!),
      ),
    };
  }

  /** The ids of its services, or undefined where a query names no team. */
  async serviceIds(group?: string): Promise<string[] | undefined> {
    return group
      ? (await this.get(group)).services.map(({ id }) => id)
      : undefined;
  }

  /** While the catalog is down, its last answer stands, or else the group alone. */
  private groupsOf(group: string): Promise<Set<string>> {
    const { clock, logger } = this.context;
    const last = this.answers.get(group);
    if (last && clock.now() - last.at < FRESH_MS) return last.groups;
    const groups = this.access.withDescendants(group).catch(error => {
      logger.warn(
        `The groups below ${group} could not be read: ${messageOf(error)}`,
      );
      return last?.groups ?? new Set([group]);
    });
    this.answers.delete(group);
    this.answers.set(group, { at: clock.now(), groups });
    const [oldest] = this.answers.keys();
    if (this.answers.size > MAX_REMEMBERED) this.answers.delete(oldest);
    return groups;
  }
}
