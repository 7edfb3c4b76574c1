import { z } from 'zod';

/** Only a recognised counter that stood still is `idle`. */
const signalStateSchema = z.enum(['measured', 'idle', 'unrecognised', 'stale']);
export type SignalState = z.infer<typeof signalStateSchema>;

/** A counter of requests, with the labels by which it is read. */
export const foundMetricSchema = z.object({
  counter: z.string(),
  /** The library or proxy that is known to write it. Absent for one that was found by its shape. */
  writer: z.string().optional(),
  histogram: z.string().optional(),
  statusLabels: z.array(z.string()),
  routeLabels: z.array(z.string()),
  peerLabel: z.string().optional(),
  /** Milliseconds in one unit of the histogram. */
  unitMs: z.number().optional(),
  /** The PromQL matchers that pick the service's series among others'. */
  matchers: z.array(z.string()).optional(),
});
export type FoundMetric = z.infer<typeof foundMetricSchema>;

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

/** What a source has for one service. */
export const serviceSignalSchema = z.object({
  service: z.string(),
  state: signalStateSchema,
  /** What was found, or why nothing can be used, as a sentence. */
  message: z.string(),
  remedy: z.string().optional(),
  /** One for each protocol. */
  metrics: z.array(foundMetricSchema),
  /** The counters and histograms among which an owner can choose, each with its labels. */
  choices: z.array(
    z.object({
      name: z.string(),
      isHistogram: z.boolean(),
      labels: z.array(z.string()),
    }),
  ),
  /** The baseline's own requests to the service, and what the counter showed meanwhile. */
  confirmation: z.object({ sent: z.number(), counted: z.number() }).optional(),
  /** An owner's correction, which is in force. */
  correction: signalCorrectionSchema.optional(),
  /** Its requests are the source's own probes. */
  synthetic: z.boolean().optional(),
  /** It has a page or a scrape, so its counters may appear with its first request. */
  mayAppear: z.boolean().optional(),
  /** No drill may rely on it until the cause is removed. */
  blocks: z.boolean().optional(),
});
export type ServiceSignal = z.infer<typeof serviceSignalSchema>;

export const signalTimingSchema = z.object({
  /** The span of time that one reading covers. */
  windowSeconds: z.number(),
  /** The time between fresh counts: a scrape interval, or a collector's flush. */
  lagSeconds: z.number(),
  /** How much older than their timestamps the counts are. */
  delaySeconds: z.number().optional(),
  /** Its counts add up, so no fault is too short to show. Otherwise its readings are moving averages. */
  counted: z.boolean().optional(),
  synthetic: z.boolean().optional(),
});
export type SignalTiming = z.infer<typeof signalTimingSchema>;

/** What a source has for the services of a drill. */
export const signalDiscoverySchema = z.object({
  services: z.array(serviceSignalSchema),
  /** The callers' own counter of their calls across the faulted path. */
  path: foundMetricSchema.optional(),
  /** There is no `path` yet, but a caller's library makes one with its first call. */
  pathMayAppear: z.boolean().optional(),
  timing: signalTimingSchema,
  /** Set while more of the baseline would tell more, such as `the collector's next flush`. */
  waitingFor: z.string().optional(),
});
export type SignalDiscovery = z.infer<typeof signalDiscoverySchema>;

/** The body of `PUT /signals/correction`. A null correction returns to what Faultline finds. */
export const correctSignalSchema = z.strictObject({
  service: z.string().min(1).max(253),
  environment: z.string().min(1).max(253),
  correction: signalCorrectionSchema.nullable(),
});

export type CorrectSignalRequest = z.infer<typeof correctSignalSchema>;
