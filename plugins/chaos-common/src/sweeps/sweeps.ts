import { z } from 'zod';
import { CALL_FAULTS } from '../faults/faults';
import { markedCallSchema } from './proxyProtocol';

const sweepEdgeSchema = z.object({ from: z.string(), to: z.string() });
export type SweepEdge = z.infer<typeof sweepEdgeSchema>;

const appliedFaultSchema = sweepEdgeSchema.extend({
  kind: z.enum(CALL_FAULTS),
  /** Without it, every call on the edge. */
  operation: z.string().optional(),
});
export type AppliedFault = z.infer<typeof appliedFaultSchema>;

const tracedCallSchema = markedCallSchema.extend({ from: z.string() });
export type TracedCall = z.infer<typeof tracedCallSchema>;

const outcomeSchema = z.enum(['held', 'degraded', 'broke']);
export type SweepOutcome = z.infer<typeof outcomeSchema>;

/** One marked request, and what came of it. */
const sweepCaseSchema = z.object({
  route: z.string(),
  faults: z.array(appliedFaultSchema),
  outcome: outcomeSchema,
  /** Such as "HTTP 502 after 14 ms". */
  answer: z.string(),
  /** It is sampled, so a tracing system has it too. */
  traceId: z.string(),
});
export type SweepCase = z.infer<typeof sweepCaseSchema>;

const sweepTraceSchema = sweepCaseSchema.extend({
  /** At most 40, in the order in which they began. */
  calls: z.array(tracedCallSchema),
});
export type SweepTrace = z.infer<typeof sweepTraceSchema>;

/** One route against one edge. A route that does not use an edge has no cell for it. */
const sweepCellSchema = sweepEdgeSchema.extend({
  state: z.enum([...outcomeSchema.options, 'not-tested']),
  /** For `not-tested`: why, and the ordinary drill that would test it. */
  reason: z.string().optional(),
  /** Set where the route makes the call only once these have failed. */
  onlyAfter: z.array(sweepEdgeSchema).optional(),
  /** One for each fault that landed. */
  cases: z.array(sweepCaseSchema),
  /** Of the worst case. */
  trace: sweepTraceSchema.optional(),
  /** The command that sends that case again. */
  replay: z.string().optional(),
});
export type SweepCell = z.infer<typeof sweepCellSchema>;

const sweptRouteSchema = z.object({
  name: z.string(),
  /** The smallest sets of edges whose failure breaks it. */
  breakingSets: z.array(z.array(sweepEdgeSchema)),
  cells: z.array(sweepCellSchema),
  /** Why it was not swept, or not all of it. */
  problem: z.string().optional(),
});
export type SweptRoute = z.infer<typeof sweptRouteSchema>;

export const SWEEP_WEAKNESS_KINDS = [
  'hard-dependency',
  'shared-dependency',
  'no-timeout',
  'inverted-timeouts',
  'retry-storm',
  'repeated-write',
] as const;

/** A route that degrades has a fallback, and one that only several failures break has redundancy. */
export const SWEEP_FINDING_KINDS = [
  ...SWEEP_WEAKNESS_KINDS,
  'breaking-set',
  'degraded',
  'retries',
] as const;
export type SweepFindingKind = (typeof SWEEP_FINDING_KINDS)[number];

const sweepFindingSchema = sweepEdgeSchema.extend({
  kind: z.enum(SWEEP_FINDING_KINDS),
  /** The others are worth knowing, and fail nothing. */
  weakness: z.boolean(),
  /** For a weakness in a portal: whether it was not already on record. */
  isNew: z.boolean().optional(),
  title: z.string(),
  evidence: z.string(),
  remedy: z.string(),
  routes: z.array(z.string()),
  /** For `no-timeout`: the edge's slowest call with no fault, on any route. */
  usualMs: z.number().optional(),
  /** For retries: the attempts that were the caller's own doing. */
  attempts: z.number().optional(),
  trace: sweepTraceSchema,
  /** The command that sends the trace's request again, with its faults. */
  replay: z.string(),
});
export type SweepFinding = z.infer<typeof sweepFindingSchema>;

/** What a sweep showed of an edge at its own dependent, over all routes. */
const sweptEdgeSchema = sweepEdgeSchema.extend({
  strength: z.enum(['hard', 'soft', 'untested']),
  /** For each fault that landed, how many requests met it, and how many of those the dependent failed. */
  faults: z.array(
    z.object({
      kind: z.enum(CALL_FAULTS),
      requests: z.number(),
      failures: z.number(),
    }),
  ),
  /** Whether every fault was tried on every route that uses it. */
  complete: z.boolean(),
});
export type SweptEdge = z.infer<typeof sweptEdgeSchema>;

export const sweepResultSchema = z.object({
  routes: z.array(sweptRouteSchema),
  findings: z.array(sweepFindingSchema),
  edges: z.array(sweptEdgeSchema),
  /** Whether it tried all that it meant to, on every route. */
  finished: z.boolean(),
  /** In a portal: whether the routes were back to normal afterwards. */
  recovered: z.boolean().optional(),
  counts: z.object({
    /** Different faults and sets of faults that were run. */
    cases: z.number(),
    /** How many there are: each fault on each call, and each set up to the largest size. */
    space: z.number(),
    /** With repeats, and without the control group. */
    requests: z.number(),
    controls: z.number(),
    controlFailures: z.number(),
  }),
  seconds: z.number(),
  /** Such as that it had to slow down. */
  notes: z.array(z.string()),
});
export type SweepResult = z.infer<typeof sweepResultSchema>;
