import http from 'node:http';
import https from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { ClusterError } from './ClusterError';
import { ClusterSource } from './ClusterSource';
import { untilAborted } from './untilAborted';

const SIGN_IN_TIMEOUT_MS = 30_000;
const RELOAD_INTERVAL_MS = 5000;
// Below the idle limits of common load balancers.
const AGENT_OPTIONS = { keepAlive: true, timeout: 30_000 };

export interface Outgoing {
  method: string;
  /** With its query. */
  path: string;
  headers: Record<string, string>;
  body?: string;
}

/** Authenticated HTTP to one API server, over connections that stay open. */
export class Connection {
  readonly #source: ClusterSource;
  readonly #agents = {
    http: new http.Agent(AGENT_OPTIONS),
    https: new https.Agent(AGENT_OPTIONS),
  };
  #kubeConfig?: KubeConfig;
  #locating?: Promise<void>;
  #signingIn?: Promise<https.RequestOptions>;
  #reloaded = { at: -Infinity, done: Promise.resolve() };

  /** Without a `kubeConfig`, the source is first asked by the first call. */
  constructor(source: ClusterSource, kubeConfig?: KubeConfig) {
    this.#source = source;
    this.#kubeConfig = kubeConfig;
  }

  get kubeConfig(): KubeConfig | undefined {
    return this.#kubeConfig;
  }

  /** Once found, a cluster keeps its address for as long as the backend runs. */
  async locate(signal: AbortSignal): Promise<KubeConfig> {
    if (this.#kubeConfig) return this.#kubeConfig;
    this.#locating ??= untilAborted(
      this.#source(),
      AbortSignal.timeout(SIGN_IN_TIMEOUT_MS),
    )
      .then(found => void (this.#kubeConfig = found))
      .finally(() => (this.#locating = undefined));
    await untilAborted(this.#locating, signal);
    return this.#kubeConfig!;
  }

  /** Resolves once the reply's headers have come. */
  async send(
    outgoing: Outgoing,
    signal: AbortSignal,
  ): Promise<http.IncomingMessage> {
    const reply = await this.#sendOnce(outgoing, signal);
    if (reply.statusCode !== 401) return reply;
    reply.resume();
    await untilAborted(this.#reloadCredentials(), signal);
    return this.#sendOnce(outgoing, signal);
  }

  /** Concurrent calls share one run of an exec plugin, whose token the library then keeps until it expires. */
  async signIn(signal: AbortSignal): Promise<https.RequestOptions> {
    const kubeConfig = await this.locate(signal);
    this.#signingIn ??= this.#readCredentials(kubeConfig).finally(() => {
      this.#signingIn = undefined;
    });
    return untilAborted(this.#signingIn, signal);
  }

  async #readCredentials(
    kubeConfig: KubeConfig,
  ): Promise<https.RequestOptions> {
    const options: https.RequestOptions = { headers: {} };
    try {
      await untilAborted(
        kubeConfig.applyToHTTPSOptions(options),
        AbortSignal.timeout(SIGN_IN_TIMEOUT_MS),
      );
      return options;
    } catch (error) {
      const plugin = kubeConfig.getCurrentUser()?.exec?.command;
      // A plugin's output may hold a token, so none of it is passed on.
      throw new ClusterError(
        plugin
          ? `The credential plugin "${plugin}" gave no credentials. Run it as the backend's user to see why.`
          : `The cluster's credentials cannot be used: ${
              (error as Error).message
            }`,
      );
    }
  }

  /** Picks up a rotated token. A file that now points at another cluster is not followed. */
  #reloadCredentials(): Promise<void> {
    if (performance.now() - this.#reloaded.at > RELOAD_INTERVAL_MS) {
      const done = this.#source().then(fresh => {
        if (
          fresh.getCurrentCluster()?.server ===
          this.#kubeConfig!.getCurrentCluster()?.server
        )
          this.#kubeConfig = fresh;
      });
      this.#reloaded = { at: performance.now(), done };
    }
    return this.#reloaded.done;
  }

  async #sendOnce(
    outgoing: Outgoing,
    signal: AbortSignal,
  ): Promise<http.IncomingMessage> {
    const credentials = await this.signIn(signal);
    const cluster = this.#kubeConfig!.getCurrentCluster()!;
    const server = new URL(cluster.server.replace(/\/+$/, ''));
    const isPlain = server.protocol === 'http:';
    const isProxied = Boolean(cluster.proxyUrl);
    return new Promise((resolve, reject) => {
      let answered = false;
      const request = (isPlain ? http : https).request(server, {
        ...credentials,
        agent: isProxied
          ? credentials.agent
          : this.#agents[isPlain ? 'http' : 'https'],
        method: outgoing.method,
        path: server.pathname.replace(/\/$/, '') + outgoing.path,
        headers: {
          ...credentials.headers,
          ...outgoing.headers,
          'user-agent': 'faultline',
          'content-length': Buffer.byteLength(outgoing.body ?? ''),
        },
        signal,
      });
      request.on('response', reply => {
        answered = true;
        resolve(reply);
      });
      request.on('error', (error: NodeJS.ErrnoException) => {
        // The server may close an idle connection just as it is reused. Only a read is safe to repeat.
        const wasStale =
          !answered && request.reusedSocket && error.code === 'ECONNRESET';
        if (wasStale && outgoing.method === 'GET')
          resolve(this.#sendOnce(outgoing, signal));
        else reject(error);
      });
      request.end(outgoing.body);
    });
  }
}
