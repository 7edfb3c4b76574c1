import type { Cluster as Address } from '@kubernetes/client-node';

export const AUTH_PROVIDER = 'kubernetes.io/auth-provider';

/** A cluster as Backstage's Kubernetes plugin knows it. */
export interface KnownCluster {
  address: Address;
  /** `AUTH_PROVIDER`, and what that provider needs, under Backstage's own keys. */
  authMetadata: Record<string, string>;
}
