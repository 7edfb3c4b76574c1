import { dirname, join } from 'pathe';
import { Checkout } from '../files/Checkout';
import { Source } from '../files/Source';

const NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export interface Target {
  kind?: string;
  name?: string;
  namespace?: string;
  labelSelector?: string;
  annotationSelector?: string;
}

type PatchEntry = string | { path?: string; patch?: string; target?: Target };

export interface Kustomization {
  kind?: string;
  namespace?: string;
  namePrefix?: string;
  nameSuffix?: string;
  resources?: string[];
  bases?: string[];
  components?: string[];
  patches?: PatchEntry[];
  patchesStrategicMerge?: PatchEntry[];
  patchesJson6902?: PatchEntry[];
  replicas?: { name: string; count: unknown }[];
  commonLabels?: Record<string, string>;
  labels?: { pairs?: Record<string, string> }[];
  replacements?: unknown[];
}

export const PATCH_LISTS = [
  'patchesStrategicMerge',
  'patches',
  'patchesJson6902',
] as const;

export function isKustomization(path: string): boolean {
  return NAMES.some(name => `/${path}`.endsWith(`/${name}`));
}

/** A list that is left empty is null, and one that is mistyped is anything. */
export function listOf<Item>(list: Item[] | undefined): Item[] {
  return Array.isArray(list) ? list.filter(Boolean) : [];
}

/** The file that an entry stands for: itself, or a folder's kustomization. A remote one has none. */
export function fileOf(
  entry: unknown,
  from: string,
  checkout: Checkout,
): string | undefined {
  const path = join(dirname(from), String(entry));
  return [path, ...NAMES.map(name => join(path, name))].find(each =>
    checkout.has(each),
  );
}

export async function readKustomization(
  path: string,
  checkout: Checkout,
): Promise<Source<Kustomization> | undefined> {
  const [document] = await checkout.documents(path);
  return document?.value ? (document as Source<Kustomization>) : undefined;
}

/** Which kustomizations are built by themselves, and the files that each of those uses. */
export class Kustomizations {
  private constructor(
    readonly roots: Map<string, Set<string>>,
    private readonly used: Set<string>,
    private readonly folders: Set<string>,
  ) {}

  static async read(
    paths: string[],
    checkout: Checkout,
  ): Promise<Kustomizations> {
    await checkout.preload(paths);
    const uses = new Map<string, string[]>();
    const components = new Set<string>();
    const pending = new Set(paths);
    for (const path of pending) {
      const value = (await readKustomization(path, checkout))?.value ?? {};
      const files = [
        ...[value.resources, value.bases, value.components].flatMap(listOf),
        ...PATCH_LISTS.flatMap(list => listOf(value[list])).map(entry =>
          typeof entry === 'string' ? entry : entry.path,
        ),
      ].flatMap(entry => fileOf(entry, path, checkout) ?? []);
      uses.set(path, files);
      if (value.kind === 'Component') components.add(path);
      files.filter(isKustomization).forEach(file => pending.add(file));
    }
    const used = new Set([...uses.values()].flat());
    const roots = paths
      .filter(path => !used.has(path) && !components.has(path))
      .map(root => {
        const reached = new Set([root]);
        for (const path of reached)
          uses.get(path)?.forEach(file => reached.add(file));
        return [root, reached] as const;
      });
    return new Kustomizations(
      new Map(roots),
      used,
      new Set([...pending].map(dirname)),
    );
  }

  /** A file that lies beside a kustomization is not applied by itself, even if that does not list it. */
  claims(path: string): boolean {
    return (
      this.used.has(path) ||
      this.folders.has(dirname(path).replace(/\/patches$/, ''))
    );
  }

  rootsOf(path: string): string[] {
    return [...this.roots]
      .filter(([, files]) => files.has(path))
      .map(([root]) => root);
  }
}
