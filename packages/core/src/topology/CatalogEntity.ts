/** What the topology reads of a catalog entity, as its file or the catalog gives it. */
export interface CatalogEntity {
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    title?: string;
    tags?: string[];
    annotations?: Record<string, string>;
  };
  spec?: Record<string, unknown>;
  relations?: { type: string; targetRef: string }[];
}

/** For each relation, the field of `spec` that states it, and the kind that a bare name has there. */
const SPEC_FIELDS = {
  dependsOn: ['dependsOn', 'component'],
  dependencyOf: ['dependencyOf', 'component'],
  providesApi: ['providesApis', 'api'],
  consumesApi: ['consumesApis', 'api'],
  ownedBy: ['owner', 'group'],
  partOf: ['system', 'system'],
} as const;

function namespaceOf(entity: CatalogEntity): string {
  return (entity.metadata.namespace ?? 'default').toLowerCase();
}

export function refOf(entity: CatalogEntity): string {
  return `${entity.kind}:${namespaceOf(entity)}/${
    entity.metadata.name
  }`.toLowerCase();
}

export function isServiceRef(ref: string): boolean {
  return /^(component|resource):/.test(ref);
}

/** The full references that an entity has this relation to, whether or not the catalog has processed it. */
export function relatedRefs(
  entity: CatalogEntity,
  relation: keyof typeof SPEC_FIELDS,
): string[] {
  const [field, usualKind] = SPEC_FIELDS[relation];
  const processed = (entity.relations ?? [])
    .filter(({ type }) => type === relation)
    .map(({ targetRef }) => targetRef);
  const written = [entity.spec?.[field]]
    .flat()
    .filter((ref): ref is string => typeof ref === 'string' && ref !== '')
    .map(ref => {
      const [, kind = usualKind, namespace = namespaceOf(entity), name] =
        /^(?:([^:/]+):)?(?:([^:/]+)\/)?([^]*)$/.exec(ref.trim())!;
      return `${kind}:${namespace}/${name}`;
    });
  return [...new Set([...processed, ...written].map(ref => ref.toLowerCase()))];
}
