export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        /** For `type: hosts`: the services that may be drilled, and those that call them. */
        services?: Array<{
          /** The service's id. */
          service: string;
          /** Where it takes load and probes: `http://`, `https://`, or `tcp://host:port` for other protocols. */
          url: string;
          /** Where it takes gRPC load, if not at `url`. */
          grpcUrl?: string;
          /** The owning group, as a name or an entity reference. It must match the catalog's. */
          owner?: string;
          /** A path that answers 2xx when a replica is ready. Without it, taking a connection counts as ready. */
          readinessPath?: string;
          /** A path whose reply changes with each deployment, and only then. Without it, the metrics page tells. */
          versionPath?: string;
          /** The instances behind `url`. Without them, their number is unknown, and `url` stands for all. */
          replicas?: Array<{ name: string; url: string }>;
          /** Further host names by which callers address it. */
          hostNames?: string[];
        }>;
        runners?: {
          proxy?: {
            /** The control port of `faultline proxy`. Its FAULTLINE_PROXY_TOKEN goes under `token`. */
            url: string;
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
