import { posix } from 'node:path';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
} from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { ANNOTATIONS, Service } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';
import { Hosts } from '../scm/Hosts';
import { Address } from '../scm/parseAddress';
import { Repository } from '../scm/Repository';

const MAX_BRANCH_PARTS = 5;

export interface Place extends Address {
  /** Leads on from the address's folder or, with a slash in front, from the root. */
  path?: string;
}

const withoutType = (location: string): string =>
  location.trim().replace(/^url:\s*/, '');

function isWithin(url: string, allowed: string): boolean {
  const [own, other] = [url, allowed].map(text => {
    const { host, pathname } = new URL(text.toLowerCase());
    return `${host}${pathname.replace(/(\.git)?\/*$/, '')}/`;
  });
  return own.startsWith(other);
}

/**
 * Where a service's files are. Its owner can edit its annotations, so they may lead only to the
 * repository that the catalog read it from, or to one that the configuration lists.
 */
export class Places {
  constructor(
    private readonly hosts: Hosts,
    private readonly allowed: string[],
  ) {}

  /** Throws, with the reason, if it has none that Faultline may write to. */
  sourceOf(service: Service): Place {
    const location = service.annotations[ANNOTATION_SOURCE_LOCATION] ?? '';
    if (!location.trim().startsWith('url:'))
      throw new InputError(
        `The catalog does not say in which repository ${service.id} is kept. Register its catalog file from that repository, or give it the annotation ${ANNOTATION_SOURCE_LOCATION}: url:ADDRESS.`,
      );
    return this.checked(service, ANNOTATION_SOURCE_LOCATION);
  }

  manifestsOf(service: Service): Place {
    const path = service.annotations[ANNOTATIONS.manifests]?.trim();
    return path && /^\w+:/.test(path)
      ? this.checked(service, ANNOTATIONS.manifests)
      : { ...this.sourceOf(service), path };
  }

  /** Undefined where its issues are kept elsewhere, or Faultline cannot open one. */
  trackerOf(service: Service): Place | undefined {
    const { annotations } = service;
    if (annotations[ANNOTATIONS.issueUrl]) return undefined;
    const project =
      annotations['github.com/project-slug'] ??
      annotations['gitlab.com/project-slug'];
    try {
      const source = this.sourceOf(service);
      // A catalog that is kept in one repository for all does not track their issues.
      return !project || project.toLowerCase() === source.slug.toLowerCase()
        ? source
        : undefined;
    } catch {
      return undefined;
    }
  }

  private checked(service: Service, annotation: string): Place {
    let address: Address;
    try {
      address = this.hosts.address(
        withoutType(service.annotations[annotation]),
      );
    } catch (error) {
      throw new InputError(
        `Faultline cannot follow the annotation ${annotation} of ${
          service.id
        }. ${messageOf(error)}`,
      );
    }
    const { url } = address;
    if (
      url.toLowerCase() === this.homeOf(service)?.toLowerCase() ||
      this.allowed.some(each => isWithin(url, each))
    )
      return address;
    throw new InputError(
      `${url} does not hold the catalog file of ${service.id}, so Faultline may not read or change it. An administrator can allow it under chaos.fixes.repositories.`,
    );
  }

  /** The catalog writes this annotation itself, over any that a file gives. */
  private homeOf({ annotations }: Service): string | undefined {
    try {
      return this.hosts.address(withoutType(annotations[ANNOTATION_LOCATION]))
        .url;
    } catch {
      return undefined;
    }
  }
}

async function branchOf(
  repository: Repository,
  { url, rest }: Place,
): Promise<{ branch: string; commit: string; inside: string[] }> {
  // Backstage's providers write these for the default branch.
  const parts = ['HEAD', '-', undefined].includes(rest[0])
    ? [await repository.defaultBranch(), ...rest.slice(1)]
    : rest;
  for (let n = 1; n <= Math.min(parts.length, MAX_BRANCH_PARTS); n++) {
    const branch = parts.slice(0, n).join('/');
    const commit = await repository.head(branch);
    if (commit) return { branch, commit, inside: parts.slice(n) };
  }
  // This throws if it is the repository that cannot be seen.
  await repository.defaultBranch();
  throw new InputError(
    `${url} has no branch ${parts[0]}. Give the entity an address on a branch, and not on a tag or a commit.`,
  );
}

/** The branch of a place, its tip and the folder. */
export async function resolvePlace(
  repository: Repository,
  place: Place,
): Promise<{ branch: string; commit: string; folder: string }> {
  const { inside, ...tip } = await branchOf(repository, place);
  const withoutFile = (path: string): string =>
    path.replace(/[^/]*\.(ya?ml|json)$/i, '');
  const { path = '' } = place;
  const from = path.startsWith('/') ? '' : withoutFile(inside.join('/'));
  const folder = posix.join('.', from, withoutFile(path)).replace(/\/$/, '');
  if (folder.split('/')[0] === '..')
    throw new InputError(
      `The annotation ${ANNOTATIONS.manifests} leads out of ${place.url}. Give another repository by its address.`,
    );
  return { ...tip, folder: folder === '.' ? '' : folder };
}
