import { z } from 'zod';

/** Only a recognised counter that stood still is `idle`. */
export type SignalState = 'measured' | 'idle' | 'unrecognised' | 'stale';

/** A counter of requests, with the labels by which it is read. */
export interface FoundMetric {
  counter: string;
  /** The library or proxy that is known to write it. Absent for one that was found by its shape. */
  writer?: string;
  histogram?: string;
  statusLabels: string[];
  routeLabels: string[];
  peerLabel?: string;
  /** Milliseconds in one unit of the histogram. */
  unitMs?: number;
  /** The PromQL matchers that pick the service's series among others'. */
  matchers?: string[];
}

/** What a source has for one service. */
export interface ServiceSignal {
  service: string;
  state: SignalState;
  /** What was found, or why nothing can be used, as a sentence. */
  message: string;
  remedy?: string;
  /** One for each protocol. */
  metrics: FoundMetric[];
  /** The counters and histograms among which an owner can choose, each with its labels. */
  choices: { name: string; isHistogram: boolean; labels: string[] }[];
  /** The baseline's own requests to the service, and what the counter showed meanwhile. */
  confirmation?: { sent: number; counted: number };
  /** An owner's correction, which is in force. */
  correction?: SignalCorrection;
  /** Its requests are the source's own probes. */
  synthetic?: boolean;
  /** It has a page or a scrape, so its counters may appear with its first request. */
  mayAppear?: boolean;
  /** No drill may rely on it until the cause is removed. */
  blocks?: boolean;
}

export interface SignalTiming {
  /** The span of time that one reading covers. */
  windowSeconds: number;
  /** The time between fresh counts: a scrape interval, or a collector's flush. */
  lagSeconds: number;
  /** How much older than their timestamps the counts are. */
  delaySeconds?: number;
  /** Its counts add up, so no fault is too short to show. Otherwise its readings are moving averages. */
  counted?: boolean;
  synthetic?: boolean;
}

/** What a source has for the services of a drill. */
export interface SignalDiscovery {
  services: ServiceSignal[];
  /** The callers' own counter of their calls across the faulted path. */
  path?: FoundMetric;
  /** There is no `path` yet, but a caller's library makes one with its first call. */
  pathMayAppear?: boolean;
  timing: SignalTiming;
  /** Set while more of the baseline would tell more, such as `the collector's next flush`. */
  waitingFor?: string;
}

const name = z.string().regex(/^[a-zA-Z_:][\w:.]{0,254}$/, {
  error: 'must be a name of letters, digits, dots and underscores',
});

/** An owner's word on how a service's requests are counted. What it leaves out is still found. */
export const signalCorrectionSchema = z.strictObject({
  counter: name,
  histogram: name.optional(),
  statusLabel: name.optional(),
  /** The values of the status label that are failures. With these, every other value is a success. */
  failureValues: z.array(z.string().max(200)).min(1).max(50).optional(),
  routeLabel: name.optional(),
});

export type SignalCorrection = z.infer<typeof signalCorrectionSchema>;

/** The body of `PUT /signals/correction`. A null correction returns to what Faultline finds. */
export const correctSignalSchema = z.strictObject({
  service: z.string().min(1).max(253),
  environment: z.string().min(1).max(253),
  correction: signalCorrectionSchema.nullable(),
});

export type CorrectSignalRequest = z.infer<typeof correctSignalSchema>;
