export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        /** For the type `sandbox`: its control API, on loopback. */
        url?: string;
        /**
         * For the type `sandbox`: the token of its control API.
         * @visibility secret
         */
        token?: string;
      };
    };
  };
}
