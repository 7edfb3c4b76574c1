import { z } from 'zod';

export const routeCountSchema = z.object({
  /** Such as `GET /cart`. Only the method, or empty, where the source does not tell routes apart. */
  route: z.string(),
  requests: z.number(),
  failures: z.number(),
  /** Requests whose status could not be read. They are neither successes nor failures. */
  unknown: z.number(),
});
export type RouteCount = z.infer<typeof routeCountSchema>;

/** The requests that one process finished between two looks at its counters, without health checks and scrapes. */
export interface Count {
  /** What was looked at, such as a replica. A feed's counts follow each other. */
  feed: string;
  /** Epoch milliseconds, by the backend's clock. */
  start: number;
  end: number;
  /** Empty where the counters stood still. */
  routes: RouteCount[];
  /** Its requests came late, from a time that the feed's other counts already cover. */
  overlaps?: boolean;
  latency?: {
    totalMs: number;
    /** For each finite bound of the histogram, in ascending order, the requests that took longer. */
    slowerThan: { ms: number; requests: number }[];
  };
}

/** Everything that a source has counted since its watch began, oldest first. */
export interface TrafficCounts {
  /** By service id. A service that is absent is measured by its readings. */
  services: Record<string, Count[] | undefined>;
  path?: Count[];
}

/** What a histogram proves of a percentile. */
export const latencyRangeSchema = z.object({
  overMs: z.number(),
  /** Null beyond the last bucket. */
  atMostMs: z.number().nullable(),
});
export type LatencyRange = z.infer<typeof latencyRangeSchema>;
