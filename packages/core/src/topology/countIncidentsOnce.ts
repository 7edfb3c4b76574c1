import { Incident } from '@faultline/plugin-chaos-common';
import { ServiceMap } from './buildTopology';

/** The name by which an incident's service is looked up. */
export function serviceNameOf({ service, namespace }: Incident): string {
  return namespace ? `${namespace}/${service}` : service;
}

/** Each source's incidents, less those that an earlier source has for the same service, second and type. */
export function countIncidentsOnce(
  sources: Incident[][],
  { resolve }: Pick<ServiceMap, 'resolve'>,
): Incident[][] {
  if (sources.filter(each => each.length > 0).length < 2) return sources;
  const counted = new Map<string, number>();
  return sources.map(incidents => {
    const own = new Map<string, number>();
    return incidents.filter(incident => {
      const { service, at, type } = incident;
      const id = resolve(serviceNameOf(incident)) ?? service;
      const key = `${at.slice(0, 19)} ${type} ${id}`;
      const count = (own.get(key) ?? 0) + 1;
      own.set(key, count);
      if (count <= (counted.get(key) ?? 0)) return false;
      counted.set(key, count);
      return true;
    });
  });
}
