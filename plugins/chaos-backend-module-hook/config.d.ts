export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        runners?: {
          hook?: {
            /** The applications that take faults. Only these are ever called. */
            endpoints: Array<{
              /** The service's id. */
              service: string;
              /** `/faults` is appended. With `{replica}` in it, each replica is called by itself. `{namespace}` is filled in too. */
              url: string;
              /** Set where one address stands for several replicas that share their faults, as through a database. */
              sharedState?: boolean;
              /** @visibility secret */
              token?: string;
              /** Read at every call. */
              tokenFile?: string;
              /** @deepVisibility secret */
              basicAuth?: { username: string; password: string };
              /** @deepVisibility secret */
              headers?: { [name: string]: string };
              /** A private CA, in PEM. */
              caFile?: string;
              /** Sent as X-Scope-OrgID. */
              tenant?: string | number;
              /** 10 by default. */
              timeoutSeconds?: number;
            }>;
          };
        };
      };
    };
  };
}
