import { countIncidentsOnce, ServiceMap, serviceNameOf } from '@faultline/core';
import { Incident } from '@faultline/plugin-chaos-common';
import { DrillWindow } from '../Source';

/** An alert can fire some time after its cause has gone. */
const ALERT_DELAY_MS = 5 * 60_000;

export interface IncidentHistory {
  incidents: Incident[];
  /** How long its source has been down. */
  staleForMs: number;
}

/**
 * The incidents that the ranking counts, by source. Repeats, and those that began within the reach and the time of one of our
 * drills are left out. Those of a source that is down stop ageing, or its silence would pass for calm.
 */
export function countedIncidents(
  histories: IncidentHistory[],
  windows: DrillWindow[],
  map: Pick<ServiceMap, 'resolve'>,
): Incident[][] {
  const drilled = new Map<string | undefined, [number, number][]>();
  for (const { services, start, end } of windows) {
    for (const service of services) {
      if (!drilled.has(service)) drilled.set(service, []);
      drilled
        .get(service)!
        .push([Date.parse(start), Date.parse(end) + ALERT_DELAY_MS]);
    }
  }
  const distinct = countIncidentsOnce(
    histories.map(each => each.incidents),
    map,
  );
  return histories.map(({ staleForMs }, index) =>
    distinct[index].flatMap(incident => {
      const time = Date.parse(incident.at);
      const isOurs = drilled
        .get(map.resolve(serviceNameOf(incident)))
        ?.some(([start, end]) => start <= time && time <= end);
      if (isOurs) return [];
      return staleForMs > 0
        ? { ...incident, at: new Date(time + staleForMs).toISOString() }
        : incident;
    }),
  );
}
