import { Service } from '@faultline/plugin-chaos-common';
import {
  CatalogEntity,
  isServiceRef,
  refOf,
  relatedRefs,
} from './CatalogEntity';

export interface CatalogService {
  entity: CatalogEntity;
  service: Service & { entityRef: string };
}

/**
 * The Components and Resources. A service's id is its entity's name. Where entities share a name,
 * the Component of the default namespace keeps it, and the others go by their references.
 */
export function catalogServices(entities: CatalogEntity[]): CatalogService[] {
  const byRef = new Map<string, CatalogEntity>();
  for (const entity of entities) {
    const ref = refOf(entity);
    if (isServiceRef(ref) && !byRef.has(ref)) byRef.set(ref, entity);
  }
  const namesakes = Map.groupBy(byRef.values(), entity =>
    entity.metadata.name.toLowerCase(),
  );
  return [...byRef].map(([entityRef, entity]) => {
    const { title, tags, annotations = {} } = entity.metadata;
    const name = entity.metadata.name.toLowerCase();
    const keepsName =
      namesakes.get(name)!.length === 1 ||
      entityRef.startsWith('component:default/');
    const type = entity.spec?.type;
    return {
      entity,
      service: {
        id: keepsName ? name : entityRef,
        entityRef,
        title,
        type: typeof type === 'string' ? type : undefined,
        owner: relatedRefs(entity, 'ownedBy')[0],
        system: relatedRefs(entity, 'partOf').find(ref =>
          ref.startsWith('system:'),
        ),
        tags,
        annotations,
        apiRefs: relatedRefs(entity, 'providesApi'),
      },
    };
  });
}
