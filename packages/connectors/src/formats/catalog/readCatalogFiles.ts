import { InputError } from '@backstage/errors';
import { CatalogEntity, refOf } from '@faultline/core';
import { glob } from 'glob';
import { dirname, resolve } from 'node:path';
import { listFiles } from '../../files/listFiles';
import { readTextFile } from '../../files/text';
import { parseEachDocument } from '../../files/yaml';
import { checkEntity } from './checkEntity';
import { REMOTE, resolvePlaceholders } from './resolvePlaceholders';

const CATALOG_FILE = /\.ya?ml$/i;
const ENTITY_LINE =
  /^\W*apiVersion\W+backstage\.io\/|^kind\W+(Component|Resource|API)\W*$/im;
/** Of the scaffolder, Cookiecutter and Helm. */
const TEMPLATE_MARK = /\{\{|\{%/;

export interface CatalogFiles {
  entities: CatalogEntity[];
  warnings: string[];
}

function isEntity(document: any): boolean {
  return /^backstage\.io\//.test(document?.apiVersion);
}

/** Kustomize has Components too, and Backstage's plugins have kinds of their own. */
function isForeign(document: any): boolean {
  return /\.(k8s|backstage)\.io\//.test(document?.apiVersion);
}

/** A description may quote a template. In a real one, the marks break the YAML or stand in a name. */
function isTemplate(content: string, documents: any[]): boolean {
  return (
    TEMPLATE_MARK.test(content) &&
    documents.some(
      document =>
        document instanceof Error ||
        [document?.metadata?.name, document?.metadata?.namespace].some(
          name => name instanceof Object || TEMPLATE_MARK.test(name),
        ),
    )
  );
}

class CatalogReader {
  readonly entities = new Map<string, CatalogEntity>();
  readonly warnings: string[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly excluded: string[]) {}

  /** A file that was only found in a folder may be any other YAML, such as a Helm template. */
  async read(path: string, named: boolean): Promise<void> {
    const full = resolve(path);
    if (this.seen.has(full)) return;
    if (this.excluded.some(each => `${full}/`.startsWith(`${each}/`))) return;
    this.seen.add(full);
    const content = await readTextFile(path).catch(error => {
      if (named) throw error;
      this.warnings.push(`${error.message} It is left out.`);
      return '';
    });
    if (!named && !ENTITY_LINE.test(content)) return;
    // The catalog's API returns a list, by itself or as `items`.
    const documents = parseEachDocument(path, content).flatMap(
      (document: any) =>
        Array.isArray(document.items) ? document.items : document,
    );
    if (isTemplate(content, documents)) {
      this.warnings.push(`${path} is a template, and was left out.`);
      return;
    }
    if (
      named &&
      !documents.some(each => isEntity(each) || each instanceof Error)
    )
      throw new InputError(
        `${path} cannot be read: it holds no entity with "apiVersion: backstage.io/…". Give a catalog file or folder.`,
      );
    for (const [index, document] of documents.entries()) {
      const name = document?.metadata?.name;
      const where = `${path}, ${
        typeof name === 'string' && name
          ? `entity ${name}`
          : `document ${index + 1}`
      },`;
      try {
        if (document instanceof Error) throw document;
        if (isEntity(document)) await this.add(path, where, document);
        else if (!isForeign(document))
          throw new InputError(`${where} has no "apiVersion: backstage.io/…".`);
      } catch (error) {
        this.warnings.push(`${(error as Error).message} It is left out.`);
      }
    }
  }

  private async add(
    path: string,
    where: string,
    document: object,
  ): Promise<void> {
    const problems: string[] = [];
    const resolved = await resolvePlaceholders(path, document, problems);
    const entity = checkEntity(where, resolved, problems);
    this.warnings.push(...problems.map(problem => `In ${where} ${problem}.`));
    const ref = refOf(entity);
    if (ref.startsWith('location:')) await this.follow(path, entity);
    else if (!this.entities.has(ref)) this.entities.set(ref, entity);
    else
      this.warnings.push(
        `${path} defines ${ref} again. The first one is used.`,
      );
  }

  private async follow(path: string, { spec }: CatalogEntity): Promise<void> {
    for (const target of [spec?.target ?? [], spec?.targets ?? []].flat()) {
      const files = REMOTE.test(String(target)) ? [] : await glob(String(target), { cwd: dirname(path), absolute: true });
      if (files.length === 0) {
        this.warnings.push(
          `${path} points at ${target}, which is no file here and was left out.`,
        );
      }
      for (const file of files.sort()) await this.read(file, false);
    }
  }
}

/**
 * The entities in catalog files and folders, and in the local files that their Locations name.
 * What cannot be used is a warning. `excluded` are paths or globs that are not read.
 */
export async function readCatalogFiles(
  paths: string[],
  excluded: string[] = [],
): Promise<CatalogFiles> {
  const reader = new CatalogReader(await glob(excluded, { absolute: true }));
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
