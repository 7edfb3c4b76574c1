import { aliasesOf } from '@faultline/core';
import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import { Peer, SignalRequest } from '@faultline/plugin-chaos-node';

export function withoutPort(name: string): string {
  return name.replace(/^\w+:\/\//, '').replace(/:\d+\/?$/, '');
}

function namesOf({ service, deployment }: Peer): string[] {
  const names = [
    service.id,
    deployment?.name,
    ...aliasesOf(service),
    ...(deployment?.hosts ?? []),
    service.annotations[ANNOTATIONS.host],
  ];
  return [...new Set(names.flatMap(name => (name ? withoutPort(name) : [])))];
}

/** The names under which the far end of the path, and nothing else, can appear in its callers' metrics. */
export function peerNames({ services, path }: SignalRequest): string[] {
  if (!path) return [];
  const others = services
    .filter(({ service }) => service.id !== path.to.service.id)
    .flatMap(namesOf);
  return namesOf(path.to).filter(
    name => path.isOnlyCallee || !others.includes(name),
  );
}
