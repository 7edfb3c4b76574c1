// Not undici 8: importing it replaces the proxy settings of the whole backend's `fetch`.
import { Agent, Dispatcher, EnvHttpProxyAgent } from 'undici';

const agents = new Map<string, Dispatcher>();

/** Connections that clients share. They follow no redirect, and leave time limits to the caller. */
export function dispatcherFor(
  maxResponseSize: number,
  ca?: string,
): Dispatcher {
  const key = `${maxResponseSize} ${ca}`;
  const options = {
    connect: { ca },
    maxResponseSize,
    headersTimeout: 0,
    bodyTimeout: 0,
  };
  const agent =
    agents.get(key) ??
    (process.env.NODE_USE_ENV_PROXY === '1'
      ? new EnvHttpProxyAgent({
          ...options,
          requestTls: { ca },
          proxyTunnel: false,
        })
      : new Agent(options));
  agents.set(key, agent);
  return agent;
}
