import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';

/** The names under which a service can appear in its callers' metrics. */
export function peerNames({ service, deployment }: Peer): string[] {
  const names = [
    service.id,
    deployment?.name,
    ...(deployment?.hosts ?? []),
    service.annotations[ANNOTATIONS.host],
  ];
  return [...new Set(names.flatMap(name => name?.replace(/:\d+$/, '') || []))];
}
