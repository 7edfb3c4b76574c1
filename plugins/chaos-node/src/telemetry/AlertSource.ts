import { Config } from '@backstage/config';
import {
  AlertRecord,
  Deployment,
  FoundMetric,
  HarmKind,
  Hypothesis,
  ProposedRule,
  SilencePreview,
} from '@faultline/plugin-chaos-common';
import { Environment, ProviderOptions } from '../environments/Environment';
import { Peer } from '../runners/Runner';

/** An alert that the system that pages held at one moment. Times are in epoch seconds. */
export interface HeldAlert {
  name: string;
  service: string;
  since: number;
  seenAt: number;
}

export interface AlertSearch {
  deployments: Deployment[];
  start: Date;
  end: Date;
  /** All that `held` gave during the period. */
  held?: HeldAlert[];
}

/** Reads what alerted, silenced or not. */
export interface AlertReader {
  /** For a system that forgets an alert when it ends: what it holds now. Others give undefined. */
  held(
    deployments: Deployment[],
    signal: AbortSignal,
  ): Promise<HeldAlert[] | undefined>;
  /** Throws if the system is down. An empty record would say that nothing alerted. */
  record(search: AlertSearch, signal: AbortSignal): Promise<AlertRecord>;
}

export interface SilenceRequest {
  drillId: string;
  services: Required<Peer>[];
  /** The silence ends by itself then, so that a crash leaves none behind. */
  endsAt: Date;
  createdBy: string;
  /** Puts a sentence in the report about alerts that may page all the same. */
  onDoubt?(doubt: string): void;
}

/** Keeps a drill from paging anyone. */
export interface Silences {
  /** What `silence` would do now. Changes nothing. */
  preview?(
    services: Required<Peer>[],
    signal: AbortSignal,
  ): Promise<SilencePreview>;
  /** Gives the id for `lift`, which is stored. If it throws, it has lifted what it knows that it set. */
  silence(request: SilenceRequest, signal: AbortSignal): Promise<string>;
  /** Harmless when repeated, after the silence has ended, and from another process. */
  lift(id: string, signal: AbortSignal): Promise<void>;
}

/** Harm to users that no alert noticed. */
export interface MissedHarm {
  deployment: Deployment;
  kind: HarmKind;
  hypothesis: Hypothesis;
  /** The request metric that the drill read. */
  found?: FoundMetric;
  /** How long the fault lasted. */
  faultSeconds?: number;
  /** The time between fresh counts, as the drill measured it. */
  lagSeconds?: number;
}

/** A system offers the parts that it has. */
export interface AlertSource {
  readonly alerts?: AlertReader;
  readonly silences?: Silences;
  /** A rule that would have noticed, in the system's own language. */
  proposeRule?(harm: MissedHarm): ProposedRule;
}

/** Builds an environment's `alerts` section of one `type`. */
export interface AlertSourceProvider {
  readonly type: string;
  /** `environmentConfig` is the whole environment's section, for a system that shares an address with `signals`. */
  create(
    options: ProviderOptions & {
      environment: Environment;
      environmentConfig: Config;
    },
  ): AlertSource;
}
