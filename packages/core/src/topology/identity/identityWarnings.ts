import { Service } from '@faultline/plugin-chaos-common';
import { listed } from '../../text/wording';
import { normaliseName } from '../normaliseName';
import { halvesOf, isOutsideDomain } from './namespaces';
import { Identified } from './ServiceDirectory';

const distinct = (values: (string | undefined)[]): string[] =>
  [...new Set(values)].flatMap(value => value ?? []).sort();

function namesakes(
  identified: Identified[],
  services: Map<string, Service>,
): string[] {
  return [...Map.groupBy(identified, each => normaliseName(each.name))]
    .map(([name, group]) => ({ name, ids: distinct(group.map(s => s.id)) }))
    .filter(({ name, ids }) =>
      ids.some(
        id =>
          /^[.@]/.test(id.replace(name, '')) && !services.get(id)!.entityRef,
      ),
    )
    .map(({ name, ids }) =>
      ids.length > 1
        ? `${listed(
            ids,
            5,
          )} share the name ${name}, and are kept apart. To give one to an entity, or to join them, add these names to its faultline/aliases annotation.`
        : `${ids[0]} is kept apart from a namesake in the catalog or another source. To give it to an entity, add this name to its faultline/aliases annotation.`,
    );
}

function outsideHosts(
  identified: Identified[],
  services: Map<string, Service>,
): string[] {
  return distinct(identified.map(each => each.id)).flatMap(id => {
    const { name = '', namespace = '' } = halvesOf(id) ?? {};
    return services.has(name) &&
      isOutsideDomain(namespace) &&
      !services.get(id)!.entityRef
      ? `${id} is taken for an outside host, and not for ${name}. If they are one, add this name to the faultline/aliases annotation of ${name}.`
      : [];
  });
}

function joinedAddresses(identified: Identified[]): string[] {
  const servers = identified.filter(each => each.address);
  return [...Map.groupBy(servers, each => each.id)].flatMap(([id, group]) => {
    const addresses = distinct(group.map(each => each.address));
    const guessed = group.find(each => !each.isPlaced);
    return addresses.length > 1 && guessed
      ? `The servers at ${listed(
          addresses,
          5,
        )} are counted as one, ${id}. To keep one apart, add a name such as ${
          guessed.name
        }@${
          guessed.address
        } to the faultline/aliases annotation of an entity of its own.`
      : [];
  });
}

function unexpectedPlaces(identified: Identified[]): string[] {
  const names = distinct(
    identified.map(
      ({ name, kubernetesNamespace, expectedIn }) =>
        expectedIn && `${name}.${kubernetesNamespace}`,
    ),
  );
  return names.length === 0
    ? []
    : [
        `The calls of ${listed(
          names,
          5,
        )} are counted for an entity that states another Kubernetes namespace. Add each name to the faultline/aliases annotation of the entity that it means.`,
      ];
}

function joinedEnvironments(identified: Identified[]): string[] {
  const joined = [...Map.groupBy(identified, each => each.id)]
    .map(([id, group]) => ({
      id,
      places: (['environment', 'namespace', 'kubernetesNamespace'] as const)
        .map(key => distinct(group.map(each => each[key])))
        .find(values => values.length > 1),
    }))
    .filter(({ places }) => places);
  const places = distinct(joined.flatMap(each => each.places));
  return joined.length === 0
    ? []
    : [
        `The calls of ${listed(joined.map(({ id }) => id))} in ${listed(
          places,
          5,
        )} are counted together. To rank one environment alone, give only its traces.`,
      ];
}

/** Tells of the services of one source that were kept apart, or joined, on less than certain grounds. */
export function identityWarnings(
  identified: Identified[],
  services: Map<string, Service>,
): string[] {
  return [
    ...namesakes(identified, services),
    ...outsideHosts(identified, services),
    ...joinedAddresses(identified),
    ...unexpectedPlaces(identified),
    ...joinedEnvironments(identified),
  ];
}
