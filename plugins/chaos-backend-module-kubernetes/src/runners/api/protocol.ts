// What the runner and the toolbox's fault program agree on. It is bundled into that program.
import type { BasicFault } from '@faultline/plugin-chaos-common';

export type FaultOf<Type extends BasicFault['type']> = Extract<
  BasicFault,
  { type: Type }
>;

/** `host` is an address, or a name that is looked up inside the pod. */
export type Destination = { host: string; port: number };

export type InboundScope = {
  calls: 'inbound';
  ports: number[];
  /** On these, the node's own calls are spared. */
  probePorts: number[];
  metricsPath: string;
};

export type EdgeScope = {
  calls: 'edge';
  destinations: Destination[];
  /** The names that callers look up. One that ends in a dot stands for every name that begins so. */
  names: string[];
};

export type Scope = InboundScope | EdgeScope | { calls: 'outbound' };

export type NetworkFault = FaultOf<
  | 'pod-failure'
  | 'latency'
  | 'packet-loss'
  | 'partition'
  | 'connection-timeout'
  | 'dns-failure'
  | 'http-error'
>;

export type SweepSpec = {
  kind: 'sweep';
  /** By the id of each dependency. */
  destinations: Record<string, Destination[]>;
  /** On the pod's loopback. The definition of a pod is no secret, so it holds only the token's digest. */
  control: { port: number; digest: string };
};

export type FaultSpec =
  | SweepSpec
  | { kind: 'network'; fault: NetworkFault; scope: Scope }
  | { kind: 'cpu'; cores: number; loadPercent: number }
  | { kind: 'memory'; totalBytes: number }
  | { kind: 'disk'; megabytes: number; onNodeDisk: boolean }
  | { kind: 'kill' };

/** Whether something is left in the pod if the fault's container is killed. */
export function outlivesContainer(spec: FaultSpec): boolean {
  return spec.kind === 'disk'
    ? spec.onNodeDisk
    : spec.kind === 'network' || spec.kind === 'sweep';
}

/** `wait` does nothing until the start file appears. `clean` only undoes a fault whose container was killed. */
export type Mode = 'wait' | 'start' | 'clean';

export type Order = {
  /** The name of the fault's container, which names all that it makes. */
  name: string;
  mode: Mode;
  /** The fault ends after this long or at the deadline, whichever is first. */
  seconds: number;
  deadline?: string;
  spec: FaultSpec;
};

/** A line of the program's log. After `ended` and `failed`, nothing of the fault is left. */
export interface Report {
  phase: 'waiting' | 'starting' | 'active' | 'ended' | 'failed' | 'stuck';
  evidence: string;
  hits?: number;
}

export const ORDER_VARIABLE = 'FAULTLINE_FAULT';
export const NODE_ADDRESS_VARIABLE = 'FAULTLINE_NODE_ADDRESS';
// Files, not signals: where containers share processes, PID 1 is not the fault's.
export const START_FILE = '/tmp/faultline-start';
export const STOP_FILE = '/tmp/faultline-stop';
/** The dependency's endpoints as they are now: a JSON list of `Destination`. */
export const ENDPOINTS_FILE = '/tmp/faultline-endpoints';
export const MAX_DESTINATIONS = 500;
export const VOLUME_PATH = '/mnt/faultline';
/** Tells the proxies' own connections from the application's. */
export const PROXY_GROUP = 64_717;
