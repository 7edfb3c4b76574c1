import { mean } from 'simple-statistics';
import { percentileOf } from './numbers';

export const CENTRES = {
  mean,
  median: (values: number[]): number => percentileOf(values, 0.5),
};
