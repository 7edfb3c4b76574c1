import lodash from 'lodash';
import { NoPlan } from './files/NoPlan';
import { Keys, Source, within, withValue } from './files/Source';

export interface Manifest {
  apiVersion?: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
  };
  spec?: unknown;
}

export interface Field {
  /** Where it lies. Absent for the object's own `spec`. */
  scope?: 'pod' | { container: string };
  key: string;
  /** The value with the fix, which is the present one if that has it. */
  next(present: unknown): unknown;
}

/** A fix, in terms of Kubernetes objects. */
export interface Change {
  /** The object by which the files are found. */
  anchor: { kind: string; name: string };
  /** Of the anchor or, with `companion`, of that. */
  fields: Field[];
  /** An object beside the anchor, which is made if there is none. */
  companion?: {
    kind: string;
    /** Matches the paths in which one is usually kept. */
    paths: RegExp;
    matches(manifest: Manifest, anchor: Manifest): boolean;
    create(anchorName: string): Manifest;
  };
}

const POD = ['spec', 'template', 'spec'];

export function manifestsIn(documents: Source[]): Source<Manifest>[] {
  return documents
    .flatMap(document => {
      const { kind, items } = Object(document.value);
      return kind === 'List' && Array.isArray(items)
        ? items.map((_, index) => within(document, ['items', index]))
        : [document];
    })
    .filter(
      ({ value }) => typeof lodash.get(value, 'metadata.name') === 'string',
    ) as Source<Manifest>[];
}

/** A container that is not listed comes last. */
export function keysOf({ scope, key }: Field, manifest: Manifest): Keys {
  if (!scope) return ['spec', key];
  if (scope === 'pod') return [...POD, key];
  const containers: unknown[] =
    lodash.get(manifest, [...POD, 'containers']) ?? [];
  const index = lodash.findIndex(containers, {
    name: scope.container,
  } as object);
  return [...POD, 'containers', index < 0 ? containers.length : index, key];
}

/** The fields that lack the fix, each with its new value. */
export function settingsFor(
  fields: Field[],
  manifest: Manifest,
  path: string,
): [Field, unknown][] {
  return fields.flatMap((field): [Field, unknown][] => {
    const keys = keysOf(field, manifest);
    if (!lodash.has(manifest, keys.slice(0, -1))) {
      const { kind, metadata } = manifest;
      const part =
        typeof field.scope === 'object'
          ? `container ${field.scope.container}`
          : 'pod template';
      throw new NoPlan(
        `In ${path}, the ${kind} ${metadata.name} has no ${part}, unlike in the cluster.`,
      );
    }
    const present = lodash.get(manifest, keys);
    const next = field.next(present);
    return lodash.isEqual(next, present) ? [] : [[field, next]];
  });
}

/** For a whole object, or a patch of one. */
export function withSettings(
  manifest: Manifest,
  settings: [Field, unknown][],
): Manifest {
  return settings.reduce((before, [field, value]) => {
    const keys = keysOf(field, before);
    const named =
      typeof field.scope === 'object'
        ? withValue(
            before,
            [...keys.slice(0, -1), 'name'],
            field.scope.container,
          )
        : before;
    return withValue(named, keys, value);
  }, manifest);
}

export function inNamespace(
  manifest: Manifest,
  namespace: string | undefined,
): Manifest {
  const { name, ...rest } = manifest.metadata;
  return namespace
    ? { ...manifest, metadata: { name, ...rest, namespace } }
    : manifest;
}
