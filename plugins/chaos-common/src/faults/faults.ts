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

export const faultSchema = z.discriminatedUnion('type', [
  ...basicFaultSchema.options,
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
