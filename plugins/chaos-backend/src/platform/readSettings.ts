import { readFile } from 'node:fs/promises';
import { Config } from '@backstage/config';
import {
  Constraints,
  constraintsSchema,
  drillSettingsSchema,
  parseConstraints,
} from '@faultline/core';
import { groupRefSchema } from '@faultline/plugin-chaos-common';
import {
  headerSetsSchema,
  K6Scripts,
  k6ScriptsSchema,
  readK6Scripts,
} from '@faultline/workload';
import { z } from 'zod';
import { messageOf } from './messageOf';

const settingsSchema = z.object({
  role: z.enum(['all', 'drills', 'portal']).default('all'),
  constraints: z.string().optional(),
  administrators: z.array(groupRefSchema).default([]),
  servicePrincipals: z
    .array(
      z.strictObject({
        subject: z.string(),
        owners: z.array(groupRefSchema).default([]),
        administrator: z.boolean().default(false),
      }),
    )
    .default([]),
  headerSets: headerSetsSchema.default({}),
  k6Scripts: k6ScriptsSchema.default({}),
  drills: drillSettingsSchema.prefault({}),
  fixes: z
    .strictObject({
      repositories: z.array(z.url({ protocol: /^https?$/ })).default([]),
    })
    .prefault({}),
  generation: z
    .object({ tokensPerDay: z.int().min(0).default(1_000_000) })
    .prefault({}),
  schedules: z
    .strictObject({
      noticeMinutes: z.number().min(0).max(10_080).default(30),
      pauseAfterFailures: z.int().min(1).default(3),
      perTeam: z.int().min(1).max(1000).default(50),
    })
    .prefault({}),
  limits: z
    .strictObject({
      queuedDrills: z.int().min(1).max(10_000).default(200),
      drillsPerBackend: z.int().min(1).max(100).default(10),
      sampleDays: z.number().positive().default(30),
      reportDays: z.number().positive().default(400),
    })
    .prefault({}),
});

export type Settings = Omit<
  z.infer<typeof settingsSchema>,
  'constraints' | 'k6Scripts'
> & {
  k6Scripts: K6Scripts;
  constraints: Constraints;
};

/** Parses one section of the configuration. An error names the field, never its value. */
export function parseSection<T>(
  schema: z.ZodType<T>,
  path: string,
  value: unknown,
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(
    issue => `${[path, ...issue.path].join('.')}: ${issue.message}`,
  );
  throw new Error(`Invalid configuration at ${problems.join('; ')}`);
}

async function readConstraints(path: string | undefined): Promise<Constraints> {
  if (!path) return constraintsSchema.parse({});
  try {
    return parseConstraints(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new Error(
      `Invalid configuration at chaos.constraints, in ${path}: ${messageOf(
        error,
      )}`,
    );
  }
}

export async function readSettings(config: Config): Promise<Settings> {
  const settings = parseSection(
    settingsSchema,
    'chaos',
    config.getOptional('chaos') ?? {},
  );
  return {
    ...settings,
    k6Scripts: await readK6Scripts(settings.k6Scripts),
    constraints: await readConstraints(settings.constraints),
  };
}
