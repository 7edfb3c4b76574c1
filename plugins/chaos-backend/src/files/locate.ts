import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
} from '@backstage/catalog-model';
import { dirname, posix } from 'node:path';

/** An address for the URL reader, or a path inside a folder of the backend's disk. */
export type Location = { url: string } | { root: string; path: string };

function targetOf(type: string, location = ''): string | undefined {
  return location.startsWith(`${type}:`)
    ? location.slice(type.length + 1).trim()
    : undefined;
}

const BRANCH = /^((-\/)?(blob|tree)|src\/branch)\/[^/]+\//;

/** A source location often names only the repository. If the catalog file is in that, its branch is meant. */
function withBranch(source: string, catalogFile = ''): string {
  const repository = source.replace(/\/?$/, '/');
  const branch =
    catalogFile.startsWith(repository) &&
    BRANCH.exec(catalogFile.slice(repository.length))?.[0];
  return branch ? repository + branch : source;
}

/** Where an annotation's value leads. Throws, with the reason, if it leads nowhere that may be read. */
export function locate(
  value: string,
  annotations: Record<string, string>,
): Location {
  const address = /^(?:url:)?(https?:\/\/\S+)$/.exec(value.trim())?.[1];
  if (address) return { url: address };
  const path = posix.normalize(value.trim().replaceAll('\\', '/'));
  if (!value.trim() || /^(\/|\.\.(\/|$)|\w+:)/.test(path))
    throw new Error(
      "it must be a path inside the entity's own folder, or a whole URL",
    );

  const source = targetOf('url', annotations[ANNOTATION_SOURCE_LOCATION]);
  const catalogFile = targetOf('url', annotations[ANNOTATION_LOCATION]);
  // The catalog sets these two itself, so an entity in git cannot claim to be on this disk.
  const onDisk =
    targetOf('file', annotations[ANNOTATION_ORIGIN_LOCATION]) &&
    targetOf('file', annotations[ANNOTATION_LOCATION]);
  const base = source ? withBranch(source, catalogFile) : catalogFile;
  if (!base && onDisk) return { root: dirname(onDisk), path };
  if (!base || !URL.canParse(base))
    throw new Error(
      `the entity has no ${ANNOTATION_SOURCE_LOCATION} to start from. Add one, or give a whole URL`,
    );
  const url = new URL(base);
  const folder =
    source && !/\.ya?ml$/.test(url.pathname)
      ? url.pathname.replace(/\/?$/, '/')
      : url.pathname.replace(/[^/]*$/, '');
  const inside = path.split('/').map(encodeURIComponent).join('/');
  // Azure DevOps keeps the path in the query.
  const inQuery = url.searchParams.get('path');
  if (inQuery === null) url.pathname = folder + inside;
  else
    url.searchParams.set(
      'path',
      posix.join(inQuery.replace(/[^/]*\.ya?ml$/, ''), path),
    );
  return { url: url.href };
}
