import { InputError } from '@backstage/errors';
import {
  Choices,
  counted,
  fillCell,
  FilledCell,
  fillPlan,
  planCells,
  PlannedCell,
  RatedCell,
  titleOf,
} from '@faultline/core';
import {
  Place,
  Plan,
  PlanQuery,
  Service,
} from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { ExperimentService } from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { CellSurvey, SurveyedService } from './CellSurvey';

const MAX_SERVICES = 100;
const SERVICES_AT_ONCE = 4;

interface Runnable {
  choices: Choices;
  cells: RatedCell[];
}

function reasonFor({ cell, reason }: FilledCell, { rank }: Place): string {
  const history =
    cell.repeat === 0
      ? 'no drill covers this cell yet'
      : `this cell has ${counted(cell.repeat, 'drill')} before this one`;
  return `${cell.service} is number ${rank} in the ranking, and ${history}. ${reason}`;
}

/** Plans by risk and coverage, among what the environments can really run. */
export class CoveragePlanner {
  constructor(
    private readonly survey: CellSurvey,
    private readonly experiments: ExperimentService,
  ) {}

  async plan(query: PlanQuery): Promise<Plan> {
    const { seed, environment } = query;
    const { services } = await this.survey.riskiest(query, MAX_SERVICES);
    const surveyed = new Map(services.map(each => [each.service.id, each]));
    const cellsOf = new Map(
      services.map(each => [each.service.id, each.cells]),
    );
    const choices = new Map<string, Choices>();
    const skipped = new Map<string, string>();
    const ask = async (id: string): Promise<void> => {
      try {
        const found = await this.runnable(surveyed.get(id)!, environment, seed);
        choices.set(id, found.choices);
        cellsOf.set(id, found.cells);
      } catch (error) {
        skipped.set(id, messageOf(error));
        cellsOf.delete(id);
      }
    };

    // Environments are asked only about services that come up, and each answer can change the plan.
    const limit = pLimit(SERVICES_AT_ONCE);
    let planned: PlannedCell[];
    for (;;) {
      planned = planCells([...cellsOf.values()].flat(), query);
      const unasked = [...new Set(planned.map(cell => cell.service))].filter(
        id => !choices.has(id),
      );
      if (unasked.length === 0) break;
      await Promise.all(unasked.map(id => limit(() => ask(id))));
    }

    return {
      seed,
      items: fillPlan(planned, choices, seed).map(filled => {
        const { service, fault, profile } = filled.cell;
        const { place } = surveyed.get(service)!;
        return {
          cell: { service, fault, profile },
          entityRef: place.entityRef!,
          title: titleOf(filled.experiment),
          reason: reasonFor(filled, place),
          experiment: filled.experiment,
        };
      }),
      skipped: [...surveyed.keys()]
        .filter(service => skipped.has(service))
        .map(service => ({ service, reason: skipped.get(service)! })),
    };
  }

  /** What one service can run, and its next cell. Throws, with the reason, if it can run nothing. */
  async next(
    { id, entityRef }: Service,
    environment: string | undefined,
    seed: number,
  ): Promise<{ choices: Choices; cell: PlannedCell; place: Place }> {
    const {
      services: [surveyed],
    } = await this.survey.riskiest({ entityRef, environment }, 1);
    if (!surveyed)
      throw new InputError(
        `The constraints do not allow drills on ${id}, or the chaosrank model gives it no place. Ask the platform team to add it to their services.`,
      );
    const { choices, cells } = await this.runnable(surveyed, environment, seed);
    const [cell] = planCells(cells, { count: 1, seed });
    return { choices, cell, place: surveyed.place };
  }

  private async runnable(
    { service, cells, drills }: SurveyedService,
    environment: string | undefined,
    seed: number,
  ): Promise<Runnable> {
    const offered = await this.experiments.choices(service, environment);
    const choices = {
      ...offered,
      options: offered.options.map(option => ({
        ...option,
        drills: drills.filter(
          ({ fault, dependency }) =>
            fault === option.faultType &&
            dependency === option.target.dependency,
        ).length,
      })),
    };
    const fillable = cells.filter(cell =>
      fillCell(choices, { ...cell, repeat: 0 }, seed),
    );
    if (fillable.length === 0)
      throw new InputError(
        `No workload that the constraints allow is known to reach ${service.id}. List its requests under workloads.requests.`,
      );
    return { choices, cells: fillable };
  }
}
