import { z } from 'zod';

export const nameSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9.-]{0,99}$/, 'must be a lower-case name');
const variable = z.string().regex(/^[A-Za-z_]\w*$/, 'must name a variable');

const serviceSchema = z.strictObject({
  name: nameSchema,
  owner: z.string().optional(),
  replicas: z.int().min(1).max(20).default(1),
  /** It serves HTTP on the address in the variables `HOST` and `PORT`. */
  command: z.array(z.string()).min(1),
  env: z.record(variable, z.string()).default({}),
  /** Where callers from outside reach it. Without it, a free port. */
  port: z.int().min(1).max(65_535).optional(),
  readinessPath: z.string().startsWith('/'),
  /** For a service that also serves gRPC: the variable that tells it on which port. */
  grpcPortVariable: variable.optional(),
  dependencies: z
    .array(
      z.strictObject({
        service: nameSchema,
        /** The variable that gets the address of this edge's proxy. */
        urlVariable: variable,
        protocol: z.enum(['http', 'grpc']).default('http'),
      }),
    )
    .default([]),
  /** How long a replica stays away before it is started again, as a scheduler would take. */
  restartDelayMs: z.int().min(0).max(600_000).default(1000),
});

const manifestSchema = z.strictObject({
  namespace: nameSchema,
  services: z
    .array(serviceSchema)
    .min(1)
    .max(100)
    .refine(
      services => new Set(services.map(s => s.name)).size === services.length,
      'must have different names',
    ),
});

/** The processes that a sandbox runs, and the calls between them. */
export type SandboxManifest = z.input<typeof manifestSchema>;
export type ServiceSpec = z.output<typeof serviceSchema>;
export type Protocol = ServiceSpec['dependencies'][number]['protocol'];

export function parseManifest(input: unknown): z.output<typeof manifestSchema> {
  const { data, error } = manifestSchema.safeParse(input);
  if (error)
    throw new Error(`The manifest is wrong:\n${z.prettifyError(error)}`);
  return data;
}
