import { Service, Topology } from '@faultline/plugin-chaos-common';
import { Access } from '../access/Access';

export interface Team {
  /** The group, and every group below it. */
  groups: string[];
  /** The catalog's services that they own now. */
  services: Service[];
}

/** What a `team` in a query stands for. */
export class Teams {
  constructor(
    private readonly access: Pick<Access, 'withDescendants'>,
    private readonly topology: () => Promise<Topology>,
  ) {}

  async get(group: string): Promise<Team> {
    const groups = await this.access.withDescendants(group);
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
}
