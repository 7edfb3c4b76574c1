export interface Config {
  chaos?: {
    generation?: {
      /** Without this section, nothing is sent to a model. */
      anthropic?: {
        /**
         * The only source of the key: the SDK's environment variables are not used for it.
         * @visibility secret
         */
        apiKey?: string;
        /** `claude-sonnet-5-6` by default. */
        model?: string;
        /** `https://api.anthropic.com` by default. Any server with the Messages API will do. */
        baseUrl?: string;
        /** The longest reply, thinking included. 4096 by default. */
        maxTokens?: number;
        /** Sent only if it is set. */
        effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
        /** For one attempt, with its retries after a 429 or 529. 60 by default, and at most 85. */
        timeoutSeconds?: number;
      };
    };
  };
}
