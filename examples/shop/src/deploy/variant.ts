import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

const VARIANTS = ['weak', 'hardened'];

export const OWNERS = {
  frontend: 'team-storefront',
  ads: 'team-storefront',
  'product-catalog': 'team-discovery',
  recommendation: 'team-discovery',
  cart: 'team-orders',
  'cart-store': 'team-orders',
  checkout: 'team-orders',
  'order-queue': 'team-orders',
  payment: 'team-payments',
  currency: 'team-payments',
  shipping: 'team-fulfilment',
  email: 'team-fulfilment',
  assistant: 'team-assistant',
  'model-provider': 'team-assistant',
};

export const serviceName = z.enum(
  Object.keys(OWNERS) as (keyof typeof OWNERS)[],
);
const positive = z.coerce.number().int().positive();
const variantSchema = z.record(
  serviceName,
  z.strictObject({
    replicas: positive.default(1),
    probes: z.boolean().default(true),
    limits: z.boolean().default(true),
    disruptionBudget: z.boolean().default(false),
    runTimeoutMs: positive.optional(),
    refreshStaleContext: z.boolean().optional(),
    calls: z
      .partialRecord(
        serviceName,
        z.strictObject({
          timeoutMs: positive,
          retries: z.coerce.number().int().min(0).default(0),
          fallback: z.boolean().default(false),
          pool: z.strictObject({ size: positive, waitMs: positive }).optional(),
        }),
      )
      .default({}),
  }),
);

/** Each service's replicas and call policies, as plain data. */
export type Variant = z.output<typeof variantSchema>;

/** The file of `weak` or `hardened`. Anything else is taken for a path. */
export function variantFile(variant: string): string {
  return VARIANTS.includes(variant)
    ? // eslint-disable-next-line no-restricted-syntax -- this package is never built
      resolve(__dirname, `../../variants/${variant}.yaml`)
    : resolve(variant);
}

/** Reads a variant from YAML or JSON, and fills in its defaults. */
export function loadVariant(variant: string): Variant {
  const file = variantFile(variant);
  let document: unknown;
  try {
    document = parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new Error(
      `The variant must be ${VARIANTS.join(', ')} or a YAML file. ${file}: ${
        (error as Error).message
      }`,
    );
  }
  const { data, error } = variantSchema.safeParse(document);
  if (error) throw new Error(`${file}:\n${z.prettifyError(error)}`);
  return data;
}
