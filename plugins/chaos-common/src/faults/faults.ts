import { z } from 'zod';

const durationSeconds = z.int().min(1).max(3600);
const percent = z.int().min(1).max(100);
const container = z
  .string()
  .regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, 'must be a container name')
  .optional();

function fault<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  parameters: Shape,
) {
  return z.strictObject({
    type: z.literal(type),
    durationSeconds,
    ...parameters,
  });
}

/**
 * The faults that runners implement. With a dependency, a network fault applies to the target's
 * calls to it. Without one it applies to calls into the target, except `partition` and
 * `dns-failure`, which cut the target off from everything that it calls.
 */
export const basicFaultSchema = z.discriminatedUnion('type', [
  fault('pod-kill', {
    times: z.int().min(1).max(20).default(1),
    intervalSeconds: z.int().min(1).max(600).default(10),
  }),
  // The replica stays, but serves nothing.
  fault('pod-failure', {}),
  fault('container-kill', { container }),
  fault('cpu-stress', {
    cores: z.int().min(1).max(64).default(1),
    loadPercent: percent.default(90),
    container,
  }),
  fault('memory-pressure', { percentOfLimit: percent.default(80), container }),
  fault('disk-fill', {
    megabytes: z.int().min(1).max(102_400).default(100),
    path: z
      .string()
      .max(200)
      .regex(/^(\/[\w-][\w.-]*)+$/, 'must be an absolute path')
      .optional(),
    container,
  }),
  fault('latency', {
    latencyMs: z.int().min(1).max(60_000).default(500),
    jitterMs: z.int().min(0).max(10_000).default(0),
  }),
  fault('packet-loss', { lossPercent: percent.default(20) }),
  fault('partition', {}),
  // Calls get no answer, and hold their connections until the caller gives up.
  fault('connection-timeout', {}),
  fault('dns-failure', {}),
  fault('http-error', {
    status: z.int().min(200).max(599).default(500),
    percent: percent.default(30),
    body: z.string().max(2000).optional(),
    retryAfterSeconds: z.int().min(0).max(3600).optional(),
  }),
  // Done by the application itself, through its hook.
  fault('application', {
    name: z
      .string()
      .regex(/^[a-z][a-z0-9-]{0,62}$/, 'must be a lower-case name'),
  }),
]);

export const SCENARIO_TYPES = [
  'store-unreachable',
  'store-latency',
  'connection-pool-exhausted',
  'llm-timeout',
  'llm-rate-limit',
  'llm-quota-exhausted',
  'llm-malformed-reply',
  'agent-killed',
  'workflow-deadlock',
] as const;

/** What a sweep can do to one call. */
export const CALL_FAULTS = [
  'error',
  'reset',
  'hang',
  'delay',
  'lost-reply',
] as const;
export type CallFault = (typeof CALL_FAULTS)[number];

/** One case to send again, in place of the search. */
const replaySchema = z.strictObject({
  route: z.string().max(2300),
  faults: z
    .array(
      z.strictObject({
        from: z.string().max(253),
        to: z.string().max(253),
        kind: z.enum(CALL_FAULTS),
        operation: z.string().max(300).optional(),
      }),
    )
    .min(1)
    .max(100),
});
export type Replay = z.infer<typeof replaySchema>;

export const sweepSettingsSchema = z.strictObject({
  faults: z
    .array(z.enum(CALL_FAULTS))
    .min(1)
    .max(CALL_FAULTS.length)
    .default([...CALL_FAULTS]),
  delayMs: z.int().min(1).max(60_000).default(300),
  /** How long a call is left hanging. A caller that waits this long has no timeout. */
  patienceSeconds: z.int().min(1).max(120).default(10),
  /** The most failures that are tried together. */
  maxSetSize: z.int().min(1).max(3).default(3),
  /** Whether a write may take effect and then lose its reply. */
  loseWriteReplies: z.boolean().default(false),
  replay: replaySchema.optional(),
});
export type SweepSettings = z.infer<typeof sweepSettingsSchema>;

/** Many faults on marked requests only. It ends when it has tried them all, or after its duration. */
const sweepFaultSchema = fault('sweep', {
  ...sweepSettingsSchema.shape,
  /** The services whose calls get a proxy. Each one's owner must consent. */
  callers: z.array(z.string().min(1).max(253)).min(1).max(100),
});
export type SweepFault = z.infer<typeof sweepFaultSchema>;

export const faultSchema = z.discriminatedUnion('type', [
  ...basicFaultSchema.options,
  sweepFaultSchema,
  z.strictObject({ type: z.enum(SCENARIO_TYPES), durationSeconds }),
]);

export type BasicFault = z.infer<typeof basicFaultSchema>;
export type BasicFaultType = BasicFault['type'];
export type ScenarioType = (typeof SCENARIO_TYPES)[number];
/** A basic fault, or a named scenario that stands for one. */
export type Fault = z.infer<typeof faultSchema>;
export type FaultType = Fault['type'];

export const BASIC_FAULT_TYPES: BasicFaultType[] = basicFaultSchema.options.map(
  option => option.shape.type.value,
);
/** The types that can be offered, generated and constrained one by one, which a sweep is not. */
export const FAULT_TYPES: FaultType[] = [
  ...BASIC_FAULT_TYPES,
  ...SCENARIO_TYPES,
];

/** The faults that can be aimed at one edge. */
export const NETWORK_FAULT_TYPES: BasicFaultType[] = [
  'latency',
  'packet-loss',
  'partition',
  'connection-timeout',
  'dns-failure',
  'http-error',
];
