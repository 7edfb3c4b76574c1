import { z } from 'zod';
import { CALL_FAULTS } from '../faults/faults';

const MAX_MARKS = 5000;

/** A fault on a caller's calls to one dependency, or on one operation of it. */
const markedFaultSchema = z.strictObject({
  to: z.string().max(253),
  kind: z.enum(CALL_FAULTS),
  operation: z.string().max(300).optional(),
});
export type MarkedFault = z.infer<typeof markedFaultSchema>;

/** Without `round`, it only asks for the report. */
export const proxyCommandSchema = z.strictObject({
  /** Replaces the last one, whose calls are released and forgotten. */
  round: z
    .strictObject({
      /** By trace id, which is random and so cannot be guessed. With no fault, calls are only recorded. */
      marks: z
        .record(
          z.string().regex(/^[0-9a-f]{32}$/),
          z.array(markedFaultSchema).max(200),
        )
        .refine(
          marks => Object.keys(marks).length <= MAX_MARKS,
          `must have at most ${MAX_MARKS} entries`,
        ),
      delayMs: z.int().min(1).max(60_000),
      patienceMs: z.int().min(1).max(120_000),
      loseWriteReplies: z.boolean(),
    })
    .optional(),
});
export type ProxyCommand = z.infer<typeof proxyCommandSchema>;

/** A marked call, as its proxy saw it. It holds no header, query or body. */
export const markedCallSchema = z.object({
  to: z.string(),
  /** Such as `GET /carts/{id}`. */
  operation: z.string(),
  /** A hash of its method, address and body, which a retry shares. */
  signature: z.string(),
  /** `unknown` is a gRPC method whose name tells neither. */
  effect: z.enum(['read', 'idempotent', 'write', 'unknown']),
  /** A hash of its idempotency key. */
  key: z.string().optional(),
  /** Set where its connection had carried a call before. */
  reused: z.boolean().optional(),
  fault: z.enum(CALL_FAULTS).optional(),
  /** Whether it was passed on to the dependency. */
  delivered: z.boolean(),
  /** `abandoned`: the caller gave up. `outwaited`: it was still waiting when the sweep's patience ended. */
  end: z.enum(['open', 'answered', 'cut', 'abandoned', 'outwaited']),
  status: z.number().optional(),
  grpcStatus: z.number().optional(),
  /** Epoch milliseconds. */
  startedAt: z.number(),
  durationMs: z.number(),
});
export type MarkedCall = z.infer<typeof markedCallSchema>;

/** What crossed one edge without a mark, since the sweep began. */
export interface UnmarkedTraffic {
  calls: number;
  failures: number;
  /** Connections that spoke TLS, or something else than HTTP. */
  opaque: number;
}

/** A proxy's answer to a command, from before it took effect. */
export interface ProxyReport {
  calls: (MarkedCall & { traceId: string })[];
  /** By dependency. */
  unmarked: Record<string, UnmarkedTraffic>;
  /** Set where the round had more calls than a proxy keeps. */
  overflowed?: boolean;
}
