import {
  allowedFaults,
  candidatesFor,
  cellKey,
  cellsOf,
  Constraints,
  entropyOf,
  narrow,
  RatedCell,
} from '@faultline/core';
import {
  Coverage,
  CoverageQuery,
  CoverageRow,
  Place,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { matches } from '../ranking/RankingSnapshot';
import { NarrowingStore } from '../constraints/NarrowingStore';
import { surroundings } from '../ranking/surroundings';
import { CoverageStore, CoveringDrill } from './CoverageStore';

const MAX_ROWS = 500;

export interface CellSurveyParts {
  ranking: {
    places(): Promise<Place[]>;
    topology(): Promise<Topology>;
    stalePasses(): Promise<Set<string>>;
  };
  constraints: Constraints;
  narrowings: NarrowingStore;
  coverage: CoverageStore;
}

export interface SurveyedService {
  service: Service;
  place: Place;
  /** Those that apply to it and that its constraints allow, whether or not a runner can do them. */
  cells: RatedCell[];
  /** The oldest first. */
  drills: CoveringDrill[];
}

function rowOf({
  service,
  place,
  cells,
  drills,
}: SurveyedService): CoverageRow {
  const passed = new Map(drills.map(drill => [cellKey(drill), drill.passed]));
  return {
    service: service.id,
    entityRef: service.entityRef!,
    risk: place.risk,
    cells: cells.map(cell => ({
      fault: cell.fault,
      profile: cell.profile,
      drills: cell.drills,
      lastPassed: passed.get(cellKey(cell)),
    })),
  };
}

/** The cells of the catalog's services, and what drills have covered. It asks no environment. */
export class CellSurvey {
  constructor(private readonly parts: CellSurveyParts) {}

  async coverage(query: CoverageQuery): Promise<Coverage> {
    const { services, leftOut } = await this.riskiest(query, MAX_ROWS);
    return {
      entropy: entropyOf(
        services.flatMap(({ cells }) => cells.map(cell => cell.drills)),
      ),
      rows: services.map(rowOf),
      servicesLeftOut: leftOut,
    };
  }

  async riskiest(
    query: CoverageQuery & { among?: Set<string> },
    limit: number,
  ): Promise<{ services: SurveyedService[]; leftOut: number }> {
    const { ranking, constraints, narrowings, coverage } = this.parts;
    const matching = (await ranking.places()).filter(
      ({ service, entityRef, owner, system }) =>
        entityRef &&
        query.among?.has(service) !== false &&
        constraints.services?.includes(service) !== false &&
        matches(entityRef, query.entityRef) &&
        matches(owner, query.owner) &&
        matches(system, query.system),
    );
    const places = matching.slice(0, limit);
    const around = surroundings(await ranking.topology());
    const narrowed = await narrowings.ofEntities(
      places.map(place => place.entityRef!),
    );
    const stale = await ranking.stalePasses();
    const covering = await coverage.drillsOf(
      places.map(place => place.service),
      query.environment,
    );
    const drillsOf = Map.groupBy(
      covering.filter(({ id }) => !stale.has(id)),
      drill => drill.service,
    );
    const services = places.flatMap(place => {
      const topology = around(place.service);
      const service = topology.services.find(({ id }) => id === place.service);
      if (!service) return [];
      const own = narrow(constraints, narrowed.get(place.entityRef!) ?? {});
      const applying = candidatesFor(topology, service).map(
        ({ faultType }) => faultType,
      );
      const drills = drillsOf.get(service.id) ?? [];
      const inCell = Map.groupBy(drills, cellKey);
      const cells = cellsOf(
        {
          id: service.id,
          faults: allowedFaults(own).filter(type => applying.includes(type)),
          profiles: own.workloads.profiles,
          place,
        },
        cell => inCell.get(cellKey(cell))?.length ?? 0,
      );
      return { service, place, cells, drills };
    });
    return { services, leftOut: matching.length - places.length };
  }
}
