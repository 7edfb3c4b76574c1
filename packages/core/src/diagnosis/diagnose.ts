import { Suspect } from '@faultline/plugin-chaos-common';
import { Changes, detectChanges } from './detection/detectChanges';
import { WatchedSeries, watchedSeries } from './detection/watchedSeries';
import { Observations } from './Observations';
import { RankedService, rankSuspects } from './rootCause/rankSuspects';
import { largest } from '../math/numbers';

/** Without an injection time, this many of the last alarms are tried, and as many near misses. */
const MAX_BEGINNINGS = 8;
/** A recording ends with its failure, so a later beginning wins if its evidence is at least this share of the strongest. */
const STRONG_SHARE = 0.7;

export interface CaseDiagnosis {
  /** When the alarm was raised, or null if there was none. */
  detectedAt: number | null;
  /** The moment at which the ranking divides before from after. */
  changeAt: number | null;
  ranked: RankedService[];
  watched: WatchedSeries[];
  changes: Changes;
}

/**
 * The detector never sees the injection time, which only picks the alarm to report. Without it,
 * the last change with strong evidence against one service is taken for the failure.
 */
export function diagnose(
  observations: Observations,
  injectedAt?: number,
): CaseDiagnosis {
  const watched = watchedSeries(observations);
  const changes = detectChanges(watched);
  const { alarms, hints } = changes;
  const beginnings =
    injectedAt === undefined
      ? [
          ...alarms.slice(-MAX_BEGINNINGS).map(alarm => alarm.startedAt),
          ...hints.slice(0, MAX_BEGINNINGS),
        ]
      : [injectedAt];

  const tried: Pick<CaseDiagnosis, 'changeAt' | 'ranked'>[] = [];
  for (const changeAt of beginnings.sort((a, b) => a - b))
    tried.push({
      changeAt,
      ranked: rankSuspects(observations, changeAt),
    });
  const strongest = largest(tried.map(({ ranked }) => ranked[0]?.weight));
  const best = tried.findLast(
    ({ ranked }) => ranked[0]?.weight >= STRONG_SHARE * strongest,
  ) ?? {
    changeAt: null,
    ranked: rankSuspects(observations, Infinity),
  };
  const alarm = alarms.find(({ detectedAt }) => detectedAt >= best.changeAt!);
  return { ...best, detectedAt: alarm?.detectedAt ?? null, watched, changes };
}

export function suspectsOf(ranked: RankedService[]): Suspect[] {
  const total = ranked.reduce((sum, { weight }) => sum + weight ** 2, 0);
  return ranked.map(({ service, weight, clues }) => ({
    service,
    score: total && Number((weight ** 2 / total).toFixed(4)),
    evidence: clues.map(({ kind, message }) => ({ kind, message })),
  }));
}
