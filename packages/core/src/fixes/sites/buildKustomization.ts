import jsonPatch, { Operation } from 'fast-json-patch';
import lodash from 'lodash';
import { inNamespace, Manifest, manifestsIn } from '../Change';
import { Checkout } from '../files/Checkout';
import { NoPlan } from '../files/NoPlan';
import { documentsIn, Source, within, withValue } from '../files/Source';
import {
  fileOf,
  isKustomization,
  Kustomization,
  listOf,
  PATCH_LISTS,
  readKustomization,
  Target,
} from './Kustomizations';

const MAX_DEPTH = 20;
/** The lists that a patch merges, by these keys. Any other is replaced, and so is each of a custom resource. */
const MERGE_KEYS: Record<string, string> = {
  containers: 'name',
  topologySpreadConstraints: 'topologyKey',
};
export const COUNTED_KINDS = ['Deployment', 'StatefulSet'];

/** An object as Kustomize builds it, with the places that shape it, the lowest first. */
export interface Built {
  manifest: Manifest;
  origin: Source<Manifest>;
  /** Each kustomization that it passes through, with its name and namespace on the way in. */
  layers: { source: Source<Kustomization>; metadata: Manifest['metadata'] }[];
  /** Strategic merge patches that concern it alone. */
  patches: Source<Manifest>[];
  /** Single values that concern it alone, by JSON pointer. */
  values: (Source & { pointer: string })[];
}

function merged(
  base: unknown,
  patch: unknown,
  mergesLists: boolean,
  key = '',
): unknown {
  const by = MERGE_KEYS[key];
  if (mergesLists && by && Array.isArray(base) && Array.isArray(patch))
    return lodash
      .unionBy(base, patch, by)
      .map(item =>
        merged(item, patch.find(each => each?.[by] === item?.[by]) ?? {}, true),
      )
      .filter(Boolean);
  if (!lodash.isPlainObject(patch)) return patch;
  const { $patch, ...fields } = patch as Record<string, unknown>;
  if ($patch === 'delete') return null;
  const start =
    $patch !== 'replace' && lodash.isPlainObject(base) ? Object(base) : {};
  const changed = lodash.mapValues(fields, (value, name) =>
    merged(start[name], value, mergesLists, name),
  );
  return lodash.omitBy({ ...start, ...changed }, lodash.isNull);
}

function hasName({ layers, manifest }: Built, name: string): boolean {
  // Kustomize takes a regular expression. Running a repository's own could take any time.
  const pattern = name
    .replace(/^\^|\$$|[()]/g, '')
    .split('|')
    .map(each =>
      each
        .split(/\.[*+]/)
        .map(lodash.escapeRegExp)
        .slice(0, 4)
        .join('.*'),
    );
  const names = [...layers, manifest].map(({ metadata }) => metadata.name);
  return names.some(each => new RegExp(`^(${pattern.join('|')})$`).test(each));
}

function isSelected(
  pairs: Record<string, string> | undefined,
  selector = '',
): boolean {
  return lodash
    .toString(selector)
    .split(',')
    .filter(Boolean)
    .every(term => {
      const [key, sign, value] = term
        .split(/(!=|==?)/)
        .map(each => each.trim());
      return sign
        ? (pairs?.[key] === value) === (sign !== '!=')
        : pairs?.[key] !== undefined;
    });
}

function isTarget(
  built: Built,
  { kind, name, labelSelector, annotationSelector }: Target,
): boolean {
  const { manifest } = built;
  return (
    (!kind || String(kind).split('|').includes(manifest.kind)) &&
    (!name || hasName(built, String(name))) &&
    isSelected(manifest.metadata.labels, labelSelector) &&
    isSelected(Object(manifest.metadata).annotations, annotationSelector)
  );
}

function applyPatch(
  objects: Built[],
  patch: Source,
  target: Target | undefined,
): Built[] {
  const { kind, metadata, spec, $patch } = Object(patch.value);
  if (!target && !metadata?.name) return objects;
  const aim = target ?? { kind, name: metadata.name };
  const hit = objects.filter(each => isTarget(each, aim));
  // One that selects by kind or label may also concern objects whose files were not read.
  const isOwn = hit.length === 1 && /^[\w-]+$/.test(aim.name ?? '');
  if ($patch === 'delete') return lodash.difference(objects, hit);
  for (const built of hit) {
    if (!Array.isArray(patch.value)) {
      const isBuiltIn = /^(apps|policy|autoscaling)\//.test(
        built.manifest.apiVersion ?? '',
      );
      const fields = {
        spec: spec ?? {},
        metadata: lodash.pick(metadata, 'labels', 'annotations'),
      };
      built.manifest = merged(built.manifest, fields, isBuiltIn) as Manifest;
      if (isOwn) built.patches.push(patch as Source<Manifest>);
      continue;
    }
    (patch.value as Operation[]).forEach((operation, index) => {
      try {
        built.manifest = jsonPatch.applyOperation(
          built.manifest,
          lodash.cloneDeep(operation),
          false,
          false,
        ).newDocument;
      } catch {
        // It builds on what is not followed here, such as a merged list of variables.
        return;
      }
      if (isOwn && 'value' in operation)
        built.values.push({
          ...within(patch, [index, 'value']),
          pointer: operation.path,
        });
    });
  }
  return objects;
}

async function applyPatches(
  input: Built[],
  source: Source<Kustomization>,
  list: (typeof PATCH_LISTS)[number],
  checkout: Checkout,
): Promise<Built[]> {
  let objects = input;
  for (const [index, entry] of listOf(source.value[list]).entries()) {
    const { path, target } =
      typeof entry === 'string' ? { path: entry, target: undefined } : entry;
    if (target && !objects.some(each => isTarget(each, target))) continue;
    const file = fileOf(path, source.path, checkout);
    const inline = within<string>(source, [
      list,
      index,
      ...(typeof entry === 'string' ? [] : ['patch']),
    ]);
    const patches = file
      ? await checkout.documents(file)
      : documentsIn({ ...inline, value: String(inline.value) });
    for (const patch of patches) objects = applyPatch(objects, patch, target);
  }
  return objects;
}

/** In Kustomize's own order. */
async function transform(
  input: Built[],
  source: Source<Kustomization>,
  checkout: Checkout,
): Promise<Built[]> {
  const { namespace, namePrefix, nameSuffix, commonLabels, labels, replicas } =
    source.value;
  for (const { layers, manifest } of input)
    layers.push({ source, metadata: manifest.metadata });
  let objects = await applyPatches(
    input,
    source,
    'patchesStrategicMerge',
    checkout,
  );
  objects = await applyPatches(objects, source, 'patches', checkout);
  const added = Object.assign(
    {},
    commonLabels,
    ...listOf(labels).map(({ pairs }) => pairs),
  );
  for (const built of objects) {
    const { metadata } = built.manifest;
    const name = [namePrefix, metadata.name, nameSuffix].join('');
    const renamed = {
      ...metadata,
      name,
      labels: { ...metadata.labels, ...added },
    };
    built.manifest = inNamespace(
      { ...built.manifest, metadata: renamed },
      namespace,
    );
  }
  objects = await applyPatches(objects, source, 'patchesJson6902', checkout);
  for (const [index, { name, count }] of listOf(replicas).entries())
    for (const built of objects) {
      if (
        !COUNTED_KINDS.includes(built.manifest.kind) ||
        !hasName(built, String(name))
      )
        continue;
      built.manifest = withValue(built.manifest, ['spec', 'replicas'], count);
      built.values.push({
        ...within(source, ['replicas', index, 'count']),
        pointer: '/spec/replicas',
      });
    }
  return objects;
}

/** What a kustomization builds from those of its manifests that `isWanted`, as far as fixes depend on it. */
export function buildKustomization(
  root: string,
  checkout: Checkout,
  isWanted: (path: string) => boolean,
): Promise<Built[]> {
  let visits = 0;
  async function build(
    path: string,
    given: Built[],
    depth: number,
  ): Promise<Built[]> {
    if (depth > MAX_DEPTH || ++visits > 50 * MAX_DEPTH)
      throw new NoPlan(
        `The kustomizations of ${root} include each other, or too many others.`,
      );
    const source = await readKustomization(path, checkout);
    if (!source) return given;
    const filesOf = (entries: string[] | undefined): string[] =>
      listOf(entries).flatMap(entry => fileOf(entry, path, checkout) ?? []);
    const files = [
      ...filesOf(source.value.bases),
      ...filesOf(source.value.resources),
    ];
    await checkout.preload(files.filter(isWanted));
    let objects = [...given];
    for (const file of files) {
      if (isKustomization(file))
        objects.push(...(await build(file, [], depth + 1)));
      else if (isWanted(file))
        for (const origin of manifestsIn(await checkout.documents(file)))
          objects.push({
            manifest: origin.value,
            origin,
            layers: [],
            patches: [],
            values: [],
          });
    }
    for (const component of filesOf(source.value.components))
      objects = await build(component, objects, depth + 1);
    return objects.length > 0 ? transform(objects, source, checkout) : [];
  }
  return build(root, [], 0);
}
