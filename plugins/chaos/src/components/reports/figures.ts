import {
  DrillReport,
  hasSeveralSteps,
  Measurement,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { formatMs, formatSeconds } from '../../format/numbers';

export function lengthOf(
  stage: Pick<StageMeasurements, 'start' | 'end'>,
): string {
  return formatSeconds(
    (Date.parse(stage.end) - Date.parse(stage.start)) / 1000,
  );
}

/** Such as "over the 2.1 s of the fault". */
export function duringFault({ underChaos, experiment }: DrillReport): string {
  if (!underChaos) return 'during the fault';
  return `over the ${lengthOf(underChaos)} ${
    hasSeveralSteps(experiment)
      ? 'from the first fault to the last'
      : 'of the fault'
  }`;
}

/** Such as "58 of 74 failed". Undefined in a report from before failures were counted. */
export function failuresOf(
  measurement: Measurement | null | undefined,
): string | undefined {
  if (measurement?.failures === undefined) return undefined;
  return `${measurement.failures} of ${
    measurement.requests - (measurement.unknown ?? 0)
  } failed`;
}

/** From a histogram, the edge of the bucket that holds it. */
export function percentileOf(
  measurement: Measurement | null | undefined,
  tail: 'p95' | 'p99',
): string {
  const range = measurement?.[`${tail}Range`];
  if (!range) return formatMs(measurement?.[`${tail}Ms`]);
  return range.atMostMs === null
    ? `> ${formatMs(range.overMs)}`
    : `≤ ${formatMs(range.atMostMs)}`;
}
