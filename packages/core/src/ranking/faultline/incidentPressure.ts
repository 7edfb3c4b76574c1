import { Incident } from '@faultline/plugin-chaos-common';
import { DAY_MS } from '../../topology/evidence';
import { dominantType, SEVERITY_WEIGHTS } from '../incidentFacts';
import { sum } from '../../math/numbers';

const HALF_LIFE_DAYS = 30;
/** The alerts of one quarter of an hour are one outage, as grave as the gravest of them. */
const BURST_MS = 15 * 60_000;
/** The weight, in fresh critical incidents, that gives a pressure of one half. */
const HALF_PRESSURE = 2;

export interface IncidentPressure {
  /** From 0 to 1, whatever other services have had. */
  value: number;
  count: number;
  /** Left out, being dated later than a wrong time zone can explain. */
  futureCount: number;
  /** The type that weighs most, with the part of `value` that is due to it. */
  main?: { type: string; value: number };
}

export function incidentPressure(
  incidents: Incident[],
  now: Date,
): IncidentPressure {
  const bursts = new Map<number, { type: string; weight: number }>();
  let futureCount = 0;
  for (const { at, type, severity, open } of incidents) {
    const time = Date.parse(at);
    const age = (now.getTime() - time) / DAY_MS;
    if (age < -1) {
      futureCount++;
      continue;
    }
    const decay = open ? 1 : 0.5 ** (Math.max(0, age) / HALF_LIFE_DAYS);
    const weight = SEVERITY_WEIGHTS[severity] * decay;
    const burst = Math.floor(time / BURST_MS);
    if (weight > (bursts.get(burst)?.weight ?? 0))
      bursts.set(burst, { type, weight });
  }
  const outages = [...bursts.values()];
  const total = sum(outages.map(({ weight }) => weight));
  const main = dominantType(outages);
  return {
    value: total / (total + HALF_PRESSURE),
    count: incidents.length - futureCount,
    futureCount,
    main: main && {
      type: main.type,
      value: main.weight / (total + HALF_PRESSURE),
    },
  };
}
