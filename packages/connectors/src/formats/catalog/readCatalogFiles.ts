import { InputError } from '@backstage/errors';
import { CatalogEntity, refOf } from '@faultline/core';
import { existsSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { listFiles } from '../../files/listFiles';
import { readTextFile } from '../../files/text';
import { checkShape, parseYaml } from '../../files/yaml';

const CATALOG_FILE = /\.ya?ml$/i;
const REMOTE = /^\w+:\/\//;
const ENTITY_LINE = /^\W*apiVersion\W+backstage\.io\//m;

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const references = z.array(z.string()).optional();
const entitySchema = z.object({
  kind: z.string(),
  metadata: z.object({
    name: text,
    namespace: text.optional(),
    title: text.optional(),
    tags: z.array(text).optional(),
    annotations: z
      .record(z.string(), text.catch(''))
      .nullish()
      .transform(annotations => annotations ?? undefined),
  }),
  spec: z
    .looseObject({
      dependsOn: references,
      dependencyOf: references,
      providesApis: references,
      consumesApis: references,
    })
    .optional(),
  relations: z
    .array(z.object({ type: z.string(), targetRef: z.string() }))
    .optional(),
});

export interface CatalogFiles {
  entities: CatalogEntity[];
  warnings: string[];
}

function isEntity(document: any): boolean {
  return /^backstage\.io\//.test(document?.apiVersion);
}

class CatalogReader {
  readonly entities = new Map<string, CatalogEntity>();
  readonly warnings: string[] = [];
  private readonly seen = new Set<string>();

  /** A file that was only found in a folder may be any other YAML, such as a Helm template. */
  async read(path: string, named: boolean): Promise<void> {
    if (this.seen.has(resolve(path))) return;
    this.seen.add(resolve(path));
    const content = await readTextFile(path);
    if (!named && !ENTITY_LINE.test(content)) return;
    // A list is what the catalog's API returns.
    const documents = parseYaml(path, content).flat();
    if (!documents.some(isEntity)) {
      if (!named) return;
      throw new InputError(
        `${path} cannot be read: it holds no entity with "apiVersion: backstage.io/…". Give a catalog file or folder.`,
      );
    }
    for (const [index, document] of documents.entries()) {
      const where = `${path}, document ${index + 1},`;
      if (isEntity(document))
        await this.add(path, checkShape(where, entitySchema, document));
      else this.warnings.push(`${where} is no entity and was left out.`);
    }
  }

  private async add(path: string, entity: CatalogEntity): Promise<void> {
    const ref = refOf(entity);
    if (ref.startsWith('location:')) return this.follow(path, entity);
    if (this.entities.has(ref)) {
      this.warnings.push(
        `${path} defines ${ref} again. The first one is used.`,
      );
      return undefined;
    }
    this.entities.set(ref, entity);
    return this.inlineAsyncApi(path, entity);
  }

  private async follow(path: string, { spec }: CatalogEntity): Promise<void> {
    for (const target of [spec?.target ?? [], spec?.targets ?? []].flat()) {
      const files: string[] = [];
      if (!REMOTE.test(String(target))) {
        for await (const file of glob(String(target), { cwd: dirname(path) }))
          files.push(resolve(dirname(path), file));
      }
      if (files.length === 0) {
        this.warnings.push(
          `${path} points at ${target}, which is no file here and was left out.`,
        );
      }
      for (const file of files.sort()) await this.read(file, false);
    }
  }

  /** Resolves a `$text` placeholder that names a local file, as the catalog would. */
  private async inlineAsyncApi(
    path: string,
    { spec }: CatalogEntity,
  ): Promise<void> {
    const source = (spec?.definition as { $text?: unknown })?.$text;
    if (spec?.type !== 'asyncapi' || typeof source !== 'string') return;
    const file = resolve(dirname(path), source);
    if (existsSync(file)) spec.definition = await readTextFile(file);
  }
}

/** The entities in catalog files and folders, and in the local files that their Locations name. */
export async function readCatalogFiles(paths: string[]): Promise<CatalogFiles> {
  const reader = new CatalogReader();
  for (const { path, named } of await listFiles(paths, CATALOG_FILE))
    await reader.read(path, named);
  if (reader.entities.size === 0) {
    throw new InputError(
      [
        `No catalog entity was found in ${paths.join(', ')}.`,
        ...reader.warnings.slice(0, 3),
      ].join(' '),
    );
  }
  return { entities: [...reader.entities.values()], warnings: reader.warnings };
}
