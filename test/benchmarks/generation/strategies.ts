import {
  cellKey,
  cellOf,
  Constraints,
  generateExperiments,
  seededRandom,
} from '@faultline/core';
import { Experiment } from '@faultline/plugin-chaos-common';
import { sortBy, times, uniqBy } from 'lodash';

type Strategy = (
  constraints: Constraints,
  count: number,
  seed: number,
) => Experiment[];

const generator: Strategy = (constraints, count, seed) =>
  generateExperiments({
    constraints,
    count,
    seed,
    environment: 'lab',
    namespace: 'shop',
  }).items.map(({ experiment }) => experiment);

/** One experiment for each cell, so that the strategies differ only in which cells they pick. */
function everyCell(constraints: Constraints, seed: number): Experiment[] {
  const keyOf = (experiment: Experiment): string => cellKey(cellOf(experiment));
  return sortBy(uniqBy(generator(constraints, 500, seed), keyOf), keyOf);
}

export const STRATEGIES = {
  'fixed list': (constraints, count) => {
    const list = everyCell(constraints, 0).filter(
      ({ workload }) => workload.profile === 'steady',
    );
    return times(count, index => list[index % list.length]);
  },
  random: (constraints, count, seed) => {
    const [cells, random] = [everyCell(constraints, seed), seededRandom(seed)];
    return times(count, () => cells[Math.floor(random() * cells.length)]);
  },
  generator,
} satisfies Record<string, Strategy>;
