import { Service } from '@faultline/plugin-chaos-common';
import { listed } from '../../text/wording';
import { normaliseName } from '../normaliseName';
import { Identified } from './ServiceDirectory';

const distinct = (values: (string | undefined)[]): string[] =>
  [...new Set(values)].flatMap(value => value ?? []).sort();

/** Tells of the services of one source that were kept apart, or joined, on less than certain grounds. */
export function identityWarnings(
  identified: Identified[],
  services: Map<string, Service>,
): string[] {
  const apart = [...Map.groupBy(identified, each => normaliseName(each.name))]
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
        : `${ids[0]} is kept apart from a namesake in another source. To give it to an entity, add this name to its faultline/aliases annotation.`,
    );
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
    ? apart
    : [
        ...apart,
        `The calls of ${listed(joined.map(({ id }) => id))} in ${listed(
          places,
          5,
        )} are counted together. To rank one environment alone, give only its traces.`,
      ];
}
