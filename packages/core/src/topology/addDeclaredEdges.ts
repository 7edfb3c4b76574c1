import { entryOf } from '../math/numbers';
import { listed } from '../text/wording';
import {
  CatalogEntity,
  isServiceRef,
  refOf,
  relatedRefs,
} from './CatalogEntity';
import { CatalogService } from './catalogServices';
import { ServiceDirectory } from './identity/ServiceDirectory';
import { Sightings } from './Sightings';

/** Adds the edges of `dependsOn`, and those from an API's consumers to its providers. Gives a warning for each reference that makes none. */
export function addDeclaredEdges(
  catalog: { entities: CatalogEntity[]; services: CatalogService[] },
  directory: ServiceDirectory,
  sightings: Sightings,
): string[] {
  const idByRef = new Map<string, string>();
  const providers = new Map<string, string[]>();
  for (const { service } of catalog.services) {
    idByRef.set(service.entityRef, service.id);
    for (const api of service.apiRefs ?? [])
      providers.set(api, [...(providers.get(api) ?? []), service.id]);
  }
  const isAsyncApi = new Map<string, boolean>();
  for (const entity of catalog.entities) {
    if (entity.kind.toLowerCase() !== 'api') continue;
    const type = String(entity.spec?.type).toLowerCase();
    isAsyncApi.set(refOf(entity), type === 'asyncapi');
  }

  // A dependency that the catalog lacks can still fail, so it becomes a service.
  const serviceAt = (ref: string): string => {
    const path = ref.slice(ref.indexOf(':') + 1);
    const registered =
      idByRef.get(ref) ??
      idByRef.get(`component:${path}`) ??
      idByRef.get(`resource:${path}`);
    if (registered !== undefined) return registered;
    const name = path.slice(path.indexOf('/') + 1);
    const namesake = directory.services.get(directory.resolve(name) ?? '');
    return directory.include(namesake?.entityRef ? ref : name);
  };

  const unplaced = new Map<string, string[]>();
  for (const { entity, service } of catalog.services) {
    for (const ref of [
      ...relatedRefs(entity, 'dependsOn'),
      ...relatedRefs(entity, 'consumesApi'),
    ]) {
      if (isServiceRef(ref)) {
        sightings.add(service.id, serviceAt(ref), { inCatalog: true });
        continue;
      }
      if (!providers.has(ref))
        entryOf(unplaced, ref, () => []).push(service.id);
      for (const provider of providers.get(ref) ?? []) {
        sightings.add(service.id, provider, {
          inCatalog: true,
          sync: isAsyncApi.get(ref) === false,
          async: isAsyncApi.get(ref) === true,
        });
      }
    }
    for (const ref of relatedRefs(entity, 'dependencyOf')) {
      if (isServiceRef(ref))
        sightings.add(serviceAt(ref), service.id, { inCatalog: true });
    }
  }
  return [...unplaced].map(
    ([ref, ids]) =>
      `The dependency of ${listed(ids)} on ${ref} gives no edge. ${
        ref.startsWith('api:')
          ? 'No entity provides it: add it to the providesApis of one.'
          : 'Name a component, a resource or an API.'
      }`,
  );
}
