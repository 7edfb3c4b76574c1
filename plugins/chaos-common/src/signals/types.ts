import { z } from 'zod';

/** Traffic over a short window. A figure that is unknown is null: never 0, NaN or infinite. */
export const readingSchema = z.object({
  /** Requests per second. 0 means that the source is live and saw none. */
  requestRate: z.number(),
  /** The share of requests that failed; null without requests. */
  errorRate: z.number().nullable(),
  p95Ms: z.number().nullable(),
  p99Ms: z.number().nullable(),
  queueLag: z.number().nullable().optional(),
  /** How old the newest underlying measurement is. */
  ageSeconds: z.number(),
  /** The counts behind the rates, where the source has them. */
  requests: z.number().optional(),
  failures: z.number().optional(),
  /** Where `p99Ms` is an estimate from a histogram: what its buckets prove the p99 to be over. */
  p99OverMs: z.number().optional(),
  /** Set where requests are timed without buckets, so that there is no percentile. */
  meanMs: z.number().optional(),
  /** Some of the service's traffic is not in it. It can show harm, but not health. */
  partial: z.boolean().optional(),
});
export type Reading = z.infer<typeof readingSchema>;

/** The requests that finished during one tick of the load generator, about half a second. */
export interface LoadTick {
  /** The tick's end, in epoch milliseconds. */
  at: number;
  durationMs: number;
  sent: number;
  succeeded: number;
  failed: number;
  /** Of the finished requests, failed ones too: all of them, or an even sample of 200. */
  latenciesMs: number[];
  /** Failures by cause, such as `HTTP 503`, `timeout` or `ECONNRESET`. */
  failures: Record<string, number>;
  /** The same requests, by route and by when they were sent. Without it, the load is judged as one route. */
  groups?: LoadGroup[];
}

/** Requests to one route that were sent within a tenth of a second. */
export interface LoadGroup {
  /** The index in the plan's `requests`. */
  request: number;
  /** Where that is a script: the route that it asked for, such as `GET /cart`. */
  route?: string;
  /** How long before the tick's end they were sent, on average. */
  sentAgoMs: number;
  succeeded: number;
  failed: number;
  /** All of them, or an even sample. */
  latenciesMs: number[];
}

/** Load that is being sent. */
export interface LoadRun {
  /** The ticks since the last call. It does not wait, and gives none when the load has died. */
  takeTicks(): LoadTick[];
  /** Starts the plan's `profile`. A driver without this sends flat load, and the report says so. */
  playProfile?(signal: AbortSignal): Promise<void>;
  /** Returns to the plan's `rps` before the profile has run out. */
  endProfile?(signal: AbortSignal): Promise<void>;
  stop(): Promise<void>;
}
