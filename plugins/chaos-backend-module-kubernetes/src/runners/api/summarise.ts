import { FaultStatus } from '@faultline/plugin-chaos-common';
import { FaultObservation } from '@faultline/plugin-chaos-node';

const MAX_PODS_QUOTED = 3;

export interface Sighting {
  pod: string;
  status: FaultStatus;
  evidence: string;
  hits?: number;
}

/** A fault is active, or absent, only if it is so in every pod. */
export function summarise(sightings: Sighting[]): FaultObservation {
  const status = sightings.every(seen => seen.status === sightings[0].status)
    ? sightings[0].status
    : 'pending';
  const counted = sightings.flatMap(({ hits }) => hits ?? []);
  const alike = (seen: Sighting): number =>
    sightings.filter(other => other.status === seen.status).length;
  const quoted = [...sightings]
    .sort((a, b) => alike(a) - alike(b))
    .slice(0, MAX_PODS_QUOTED);
  const rest = sightings.length - quoted.length;
  return {
    status,
    affectedReplicas: sightings
      .filter(seen => seen.status !== 'absent')
      .map(({ pod }) => pod),
    evidence: [
      ...quoted.map(({ pod, evidence }) => `${pod}: ${evidence}`),
      ...(rest ? [`${rest} more were read.`] : []),
    ].join(' '),
    ...(counted.length > 0 && {
      hits: counted.reduce((sum, hits) => sum + hits),
    }),
  };
}
