import { normaliseName } from '@faultline/core';
import { Deployment } from '@faultline/plugin-chaos-common';

/** The service behind each name that a log or a span may use. A host that several services share names none. */
export function servicesByName(deployments: Deployment[]): Map<string, string> {
  const named = (namesOf: (each: Deployment) => string[]): [string, string][] =>
    deployments.flatMap(each =>
      namesOf(each).map((name): [string, string] => [
        normaliseName(name),
        each.service,
      ]),
    );
  const hosts = named(each => each.hosts);
  return new Map([
    ...hosts.filter(([host, service]) =>
      hosts.every(([other, its]) => other !== host || its === service),
    ),
    ...named(each => [each.name]),
    ...named(each => [each.service]),
  ]);
}
