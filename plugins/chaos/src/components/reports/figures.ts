import {
  DrillReport,
  hasSeveralSteps,
  Measurement,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { formatMs, formatSeconds } from '../../format/numbers';
import { Translate } from '../../translations';

export function lengthOf(
  stage: Pick<StageMeasurements, 'start' | 'end'>,
): string {
  return formatSeconds(
    (Date.parse(stage.end) - Date.parse(stage.start)) / 1000,
  );
}

/** Such as "over the 2.1 s of the fault". */
export function duringFault(
  t: Translate,
  { underChaos, experiment }: DrillReport,
): string {
  if (!underChaos) return t('reports.figures.duringFault');
  return hasSeveralSteps(experiment)
    ? t('reports.figures.overFromFirstFault', {
        duration: lengthOf(underChaos),
      })
    : t('reports.figures.overOfFault', { duration: lengthOf(underChaos) });
}

/** Such as "58 of 74 failed". Undefined in a report from before failures were counted. */
export function failuresOf(
  t: Translate,
  measurement: Measurement | null | undefined,
): string | undefined {
  if (measurement?.failures === undefined) return undefined;
  return t('reports.figures.ofFailed', {
    failures: measurement.failures,
    requests: measurement.requests - (measurement.unknown ?? 0),
  });
}

/** From a histogram, the edge of the bucket that holds it. */
export function percentileOf(
  t: Translate,
  measurement: Measurement | null | undefined,
  tail: 'p95' | 'p99',
): string {
  const range = measurement?.[`${tail}Range`];
  if (!range) return formatMs(measurement?.[`${tail}Ms`], t);
  return range.atMostMs === null
    ? `> ${formatMs(range.overMs)}`
    : `≤ ${formatMs(range.atMostMs)}`;
}
