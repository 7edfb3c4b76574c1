export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        runners?: {
          toxiproxy?: {
            /** Toxiproxy's API, usually on port 8474. The credentials below are for a gateway in front of it. */
            url: string;
            /** Which calls pass through which of its proxies. Faultline adds toxics to these alone. */
            proxies: Array<{
              /** The proxy's name in Toxiproxy. */
              name: string;
              /** The id of the one service that calls through it. Leave it out if several do. */
              from?: string;
              /** The id of the service behind it. */
              to: string;
            }>;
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
          };
        };
      };
    };
  };
}
