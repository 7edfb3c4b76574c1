import { Config } from '@backstage/config';
import { AUTH_PROVIDER, KnownCluster } from './KnownCluster';

const TIMEOUT_MS = 20_000;

interface GkeCluster {
  name: string;
  endpoint: string;
  resourceLabels?: Record<string, string>;
  masterAuth?: { clusterCaCertificate?: string };
  controlPlaneEndpointsConfig?: { dnsEndpointConfig?: { endpoint?: string } };
}

/** The clusters of this name that the locator `gke` lists. */
export async function gkeClusters(
  name: string,
  locator: Config,
  token: string,
  apiUrl = 'https://container.googleapis.com',
): Promise<KnownCluster[]> {
  const project = locator.getString('projectId');
  const region = locator.getOptionalString('region') ?? '-';
  const reply = await fetch(
    `${apiUrl}/v1/projects/${project}/locations/${region}/clusters`,
    {
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    },
  );
  if (!reply.ok)
    throw new Error(
      `Google answered ${reply.status} when asked for the clusters of ${project}. The backend's service account needs container.clusters.list.`,
    );
  const { clusters = [] }: { clusters?: GkeCluster[] } = await reply.json();
  const labels = locator.getOptionalConfigArray('matchingResourceLabels') ?? [];
  return clusters
    .filter(
      cluster =>
        cluster.name === name &&
        labels.every(
          label =>
            cluster.resourceLabels?.[label.getString('key')] ===
            label.getString('value'),
        ),
    )
    .map(({ endpoint, masterAuth, controlPlaneEndpointsConfig }) => {
      const hostName =
        locator.getOptionalString('endpointType') === 'dns' &&
        controlPlaneEndpointsConfig?.dnsEndpointConfig?.endpoint;
      return {
        address: {
          name,
          server: `https://${hostName || endpoint}`,
          // The host name has a public certificate.
          caData: hostName ? undefined : masterAuth?.clusterCaCertificate,
          skipTLSVerify: locator.getOptionalBoolean('skipTLSVerify') ?? false,
        },
        authMetadata: { [AUTH_PROVIDER]: 'googleServiceAccount' },
      };
    });
}
