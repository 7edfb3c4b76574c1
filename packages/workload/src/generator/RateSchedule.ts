import { LoadPlan } from '@faultline/plugin-chaos-common';

export type Rates = Pick<LoadPlan, 'rps' | 'profile'>;

export function peakOf({ rps, profile = [] }: Rates): number {
  return Math.max(rps, ...profile);
}

/** The requests that fall due between two times, in seconds since the profile began. */
export function requestsDue(
  { rps, profile = [] }: Rates,
  from: number,
  to: number,
): number {
  let due = 0;
  for (let second = Math.floor(from); second < to; second++)
    due +=
      (profile[second] ?? rps) *
      (Math.min(second + 1, to) - Math.max(second, from));
  return due;
}

/** A plan's rate over time: flat, but for while its profile plays. Times are `performance.now()`. */
export class RateSchedule {
  private playedAt?: number;

  constructor(private readonly rates: Rates) {}

  play(): void {
    this.playedAt ??= performance.now();
  }

  end(): void {
    this.playedAt = undefined;
  }

  dueBetween(from: number, to: number): number {
    const { rates, playedAt } = this;
    return playedAt === undefined
      ? (rates.rps * (to - from)) / 1000
      : requestsDue(rates, (from - playedAt) / 1000, (to - playedAt) / 1000);
  }
}
