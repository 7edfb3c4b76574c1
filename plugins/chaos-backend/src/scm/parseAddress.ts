export type HostType = 'github' | 'gitlab' | 'gitea';

/** A place in a repository. */
export interface Address {
  /** The repository's page. */
  url: string;
  slug: string;
  /** The branch and then the path. A branch may have slashes, so only its host can tell them apart. */
  rest: string[];
}

/** Splits the path of a page into the repository's name and what follows the view's. */
const VIEWS: Record<HostType, RegExp> = {
  github: /^([^/]+\/[^/]+)(?:\/(?:tree|blob)\/(.+))?$/,
  gitea: /^([^/]+\/[^/]+)(?:\/src\/branch\/(.+))?$/,
  // Groups nest, and older addresses lack the dash.
  gitlab: /^([^/]+\/.+?)(?:(?:\/-)?\/(?:tree|blob)\/(.+))?$/,
};
const GITLAB_WITH_DASH = /^(.+?)\/-\/(?:tree|blob)\/(.+)$/;

function decoded(path: string): string | undefined {
  try {
    return decodeURIComponent(path);
  } catch {
    return undefined;
  }
}

/** Reads the address of a repository, or of a folder or file in it, below the base address of its host. */
export function parseAddress(
  type: HostType,
  baseUrl: string,
  { pathname }: URL,
  isRepository: boolean,
): Address | undefined {
  const prefix = new URL(`${baseUrl}/`).pathname;
  if (!pathname.startsWith(prefix)) return undefined;
  const path = decoded(pathname.slice(prefix.length))?.replace(/\/+$/, '');
  const view =
    type === 'gitlab' && path?.includes('/-/') ? GITLAB_WITH_DASH : VIEWS[type];
  // All of a repository's own address is its name, even a GitLab group called `tree`.
  const [, name, inside] =
    (isRepository ? /^(.+)$/ : view).exec(path ?? '') ?? [];
  if (!name) return undefined;
  const slug = name.replace(/\.git$/, '');
  const rest = inside?.split('/') ?? [];
  // These become parts of calls that carry the backend's credentials.
  const isPlain =
    /^[\w./-]+$/.test(slug) &&
    [...slug.split('/'), ...rest].every(part => !/^\.{0,2}$/.test(part));
  return isPlain ? { url: `${baseUrl}/${slug}`, slug, rest } : undefined;
}
