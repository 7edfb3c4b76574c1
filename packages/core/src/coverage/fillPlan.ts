import { Experiment } from '@faultline/plugin-chaos-common';
import { Choices, fillCell } from './Choices';
import { PlannedCell } from './planCells';

export interface FilledCell {
  cell: PlannedCell;
  experiment: Experiment;
  /** What the experiment would show. */
  reason: string;
}

/** An experiment for each planned cell. A fault that comes up again moves on to its service's next edge. */
export function fillPlan(
  cells: PlannedCell[],
  choices: ReadonlyMap<string, Choices>,
  seed: number,
): FilledCell[] {
  const tallied = new Map(
    [...choices].map(([service, each]) => [
      service,
      { ...each, options: each.options.map(option => ({ ...option })) },
    ]),
  );
  return cells.flatMap(cell => {
    const filled = fillCell(tallied.get(cell.service)!, cell, seed);
    if (!filled) return [];
    filled.option.drills += 1;
    return {
      cell,
      experiment: filled.experiment,
      reason: filled.option.reason,
    };
  });
}
