/** How a service calls one dependency. */
export interface CallPolicy {
  timeoutMs: number;
  /** Further attempts after a quick failure. A timeout is not retried: it has used up the caller's patience. */
  retries: number;
  /** Whether a failed call is answered with something less good, and not with an error. */
  fallback: boolean;
  /** Bounds the open connections, and how long a call waits for one. */
  pool?: { size: number; waitMs: number };
}

/** The part of a variant that a running service reads, from `SHOP_SETTINGS`. */
export interface Settings {
  calls: Record<string, CallPolicy>;
  /** For the agent: the time after which it abandons a run. Without it, a run can hang for ever. */
  runTimeoutMs?: number;
  /** For the agent: whether it fetches again when its context is out of date. */
  refreshStaleContext?: boolean;
}

export const HTTP_PORT = 8080;
export const GRPC_PORT = 9090;

/** The variable that holds a dependency's URL, such as `CART_STORE_URL`. */
export function urlVariable(dependency: string): string {
  return `${dependency.toUpperCase().replace(/-/g, '_')}_URL`;
}
