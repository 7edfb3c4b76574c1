import { JsonObject } from '@backstage/types';
import {
  BasicFault,
  BasicFaultType,
  Check,
  Deployment,
  FaultManifest,
  FaultStatus,
  ProxyCommand,
  ProxyReport,
  Service,
  SetupCheck,
} from '@faultline/plugin-chaos-common';
import { Environment, ProviderOptions } from '../environments/Environment';

/** A service, and how it runs in the environment if it does. */
export interface Peer {
  service: Service;
  deployment?: Deployment;
}

export interface FaultRequest {
  /** A UUID. Whatever the runner creates is named or labelled after it. */
  drillId: string;
  fault: BasicFault;
  target: Required<Peer>;
  /** The only replicas that may be affected. A repeated kill may take as many of their replacements. */
  replicas: string[];
  /** Set for a fault on an edge, which must leave the dependency's other callers alone. */
  dependency?: Peer;
  /** ISO 8601. Where the runner can, the fault ends by itself by then, with no backend up. */
  deadline: string;
}

export interface FaultPlan {
  /** All that another process needs to observe and remove the fault. It is stored, so it holds no secret. */
  state: JsonObject;
  manifest: FaultManifest;
  /** What the owner should know before starting, such as what stays behind. */
  notes: string[];
  /** How a person removes the fault if Faultline cannot. */
  manualRemoval: string;
}

export interface FaultObservation {
  /**
   * `active` and `absent` are claims, and need proof from the system, never from a successful
   * create or from elapsed time. Anything between, such as a delete held by a finalizer, is
   * `pending`. A kill is `active` from when its victim is seen to be gone until `remove`.
   */
  status: FaultStatus;
  /** The replicas affected at this moment. */
  affectedReplicas: string[];
  /** The proof, as a sentence. */
  evidence: string;
  /** Requests, connections or packets that have met the fault so far, where they can be counted. */
  hits?: number;
}

/** A fault of Faultline's that is, or may be, live. It may be another installation's. */
export interface Leftover {
  drillId: string;
  state: JsonObject;
  /** The request's, where the system still tells it. A fault of an unknown drill is removed only after it. */
  deadline?: string;
}

/** One caller's part in a sweep: a proxy on its calls, in every replica. */
export interface SweepRequest
  extends Pick<FaultRequest, 'drillId' | 'target' | 'replicas' | 'deadline'> {
  dependencies: Peer[];
}

export interface SweepPlan extends FaultPlan {
  /** The ids of the dependencies whose calls get no proxy, each with why not, as a sentence. */
  leftOut: Record<string, string>;
}

/** What a runner adds for sweeps. The plan's state is injected, observed and removed as a fault's is. */
export interface SweepProxies {
  /** Changes nothing. Throws, with cause and remedy, if this caller cannot have proxies. */
  prepare(request: SweepRequest, signal: AbortSignal): Promise<SweepPlan>;
  /** Called by the process that injected. Gives each proxy's report, which names dependencies by their ids. */
  command(
    state: JsonObject,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport[]>;
}

/** Injects and removes faults. Each call gives up when its signal aborts, and throws when it cannot tell. */
export interface Runner {
  readonly name: string;
  /** False for a runner whose observations never have `hits`. Pre-flight then asks for another count of them. */
  readonly countsHits?: boolean;
  /** True where a replica's second network fault would replace its first. Such steps may not overlap. */
  readonly keepsOneNetworkFault?: boolean;
  readonly sweeps?: SweepProxies;
  /**
   * Why this fault cannot be done here within these replicas, or undefined if it can. Called for
   * every candidate on a Chaos tab, so it is cheap.
   */
  whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined>;
  /** Whether the runner is present and permitted to inject and to remove. Changes nothing. */
  check(request: FaultRequest, signal: AbortSignal): Promise<Check[]>;
  /**
   * For the set-up check: whether it is present and permitted, whatever the fault. Changes nothing.
   * Without it, the runner passes if `listLeftovers` answers.
   */
  checkSetup?(signal: AbortSignal): Promise<SetupCheck[]>;
  /** Changes nothing. */
  prepare(request: FaultRequest, signal: AbortSignal): Promise<FaultPlan>;
  /** Called at most once for a state. If it throws, the fault may still exist. */
  inject(state: JsonObject, signal: AbortSignal): Promise<void>;
  /**
   * Called about once a second by the process that injected, until removal begins: for faults that
   * repeat, such as a pod killed three times.
   */
  sustain?(state: JsonObject, signal: AbortSignal): Promise<void>;
  /** Changes nothing. */
  observe(state: JsonObject, signal: AbortSignal): Promise<FaultObservation>;
  /** Harmless when repeated, when nothing was injected, and from another process. */
  remove(state: JsonObject, signal: AbortSignal): Promise<void>;
  /** Finds our faults by label or name, with no help from the database. */
  listLeftovers(signal: AbortSignal): Promise<Leftover[]>;
}

/** How one runner does one fault, for the table in the docs. */
export interface FaultCapability {
  /** Whether it can be aimed at a service, at an edge, or at either. */
  on: 'service' | 'edge' | 'both';
  /** `real`: the tests run it and measure its effect. `contract`: they check it against a stand-in. */
  verified: 'real' | 'contract';
  /** The mechanism, in a few words. */
  how: string;
}

export interface RunnerProvider {
  readonly name: string;
  readonly faults: Partial<Record<BasicFaultType, FaultCapability>>;
  /** Unless one is named, runners are tried from the highest priority down. */
  readonly priority: number;
  /**
   * Called for every environment. Gives undefined where the runner does not apply. `config` is
   * the environment's `runners.<name>` section, if it has one.
   */
  create(
    options: Omit<ProviderOptions, 'config'> &
      Partial<Pick<ProviderOptions, 'config'>> & { environment: Environment },
  ): Runner | undefined;
}
