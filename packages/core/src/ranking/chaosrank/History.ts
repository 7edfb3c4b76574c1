import { Incident } from '@faultline/plugin-chaos-common';
import { SEVERITY_WEIGHTS } from '../incidentFacts';

/** A service's incidents, reduced in one pass to what the formulas read. */
export interface History {
  /** In the order of their source. */
  incidents: {
    time: number;
    type: string;
    severity: number;
    volume?: number;
  }[];
  meanVolume?: number;
}

export function historyOf(incidents: Incident[]): History {
  const history: History = { incidents: [] };
  let [totalVolume, volumes] = [0, 0];
  for (const { at, type, severity, requestVolume: volume } of incidents) {
    const time = Date.parse(at);
    history.incidents.push({
      time,
      type,
      severity: SEVERITY_WEIGHTS[severity],
      volume,
    });
    if (volume !== undefined) {
      totalVolume += volume;
      history.meanVolume = totalVolume / ++volumes;
    }
  }
  return history;
}
