import { lookup } from 'node:dns/promises';
import { AuthService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { CatalogService } from '@backstage/plugin-catalog-node';
import ipaddr from 'ipaddr.js';
import { AUTH_PROVIDER, KnownCluster } from './KnownCluster';

const SERVER = 'kubernetes.io/api-server';
const AUTHORITY = 'kubernetes.io/api-server-certificate-authority';

export interface CatalogAccess {
  catalog: CatalogService;
  auth: AuthService;
}

/** The backend's credentials go there, and anyone may have written the entity, so Backstage's own rules apply. */
async function requireAllowed(server: string, locator: Config): Promise<void> {
  const url = URL.canParse(server) ? new URL(server) : undefined;
  if (!url || url.username || url.password || !/^https?:$/.test(url.protocol))
    throw new Error(
      `The annotation ${SERVER} must be an https URL without credentials.`,
    );
  const { hostname, protocol } = url;
  const isListed = locator
    .getOptionalStringArray('dangerouslyAllowClusterUrls')
    ?.map(pattern => pattern.toLowerCase())
    .some(pattern =>
      pattern.startsWith('*.')
        ? `.${hostname}`.endsWith(pattern.slice(1))
        : hostname === pattern,
    );
  if (isListed) return;
  const isPublic =
    protocol === 'https:' &&
    (await lookup(hostname.replace(/[[\]]/g, ''), { all: true })).every(
      ({ address }) => ipaddr.parse(address).range() === 'unicast',
    );
  if (!isPublic)
    throw new Error(
      `The catalog puts it at ${url.origin}, which is not a public https address. If that is right, list ${hostname} under the locator's dangerouslyAllowClusterUrls.`,
    );
}

/** Otherwise an edit of the entity could fetch the backend's cloud token, or move drills to another cluster. */
function requireHost(server: string, host: string | undefined): void {
  const found = new URL(server).host;
  if (found !== host?.toLowerCase())
    throw new Error(
      `The catalog, which others can edit, puts it at ${found}. If that is right, confirm it as the environment's cluster.host.`,
    );
}

/** The Resources of this name that the locator `catalog` takes for clusters. */
export async function catalogClusters(
  { name, host }: { name: string; host?: string },
  locator: Config,
  { catalog, auth }: CatalogAccess,
): Promise<KnownCluster[]> {
  const { items } = await catalog.getEntities(
    {
      filter: {
        kind: 'Resource',
        'spec.type': 'kubernetes-cluster',
        'metadata.name': name,
      },
    },
    { credentials: await auth.getOwnServiceCredentials() },
  );
  const complete = items
    .map(({ metadata }) => metadata.annotations ?? {})
    .filter(notes =>
      [SERVER, AUTHORITY, AUTH_PROVIDER].every(key => key in notes),
    );
  return Promise.all(
    complete.map(async annotations => {
      if (annotations[AUTH_PROVIDER] === 'serviceAccount')
        throw new Error(
          'A cluster from the catalog cannot use the auth provider "serviceAccount". Move it to a locator of type "config".',
        );
      await requireAllowed(annotations[SERVER], locator);
      requireHost(annotations[SERVER], host);
      return {
        address: {
          name,
          server: annotations[SERVER],
          caData: annotations[AUTHORITY] || undefined,
          skipTLSVerify:
            locator.getOptionalBoolean('dangerouslyAllowSkipTLSVerify') ===
              true && annotations['kubernetes.io/skip-tls-verify'] === 'true',
        },
        authMetadata: Object.fromEntries(
          Object.entries(annotations).filter(([key]) =>
            key.startsWith('kubernetes.io/'),
          ),
        ),
      };
    }),
  );
}
