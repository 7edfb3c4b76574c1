export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        runners?: {
          gremlin?: {
            /** `https://api.gremlin.com/v1` by default. */
            url?: string;
            teamId: string;
            /**
             * An API key.
             * @visibility secret
             */
            token?: string;
            /** A file that holds the API key, read at every call. */
            tokenFile?: string;
            /** @deepVisibility secret */
            headers?: { [name: string]: string };
            /** A private CA, in PEM. */
            caFile?: string;
            /** Sent as X-Scope-OrgID. */
            tenant?: string | number;
            /** 10 by default. */
            timeoutSeconds?: number;
            /** How Gremlin knows each service: by `agents` or by `containerLabels`. */
            targets: Array<{
              /** The service's id. */
              service: string;
              /** By replica name, the identifier of the Gremlin agent on a host that runs nothing else. */
              agents?: { [replica: string]: string };
              /** Labels that the service's containers in this environment have, and no others. */
              containerLabels?: { [label: string]: string };
            }>;
          };
        };
      };
    };
  };
}
