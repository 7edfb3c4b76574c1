import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { Settings } from '../runtime/settings';

export const VARIANTS = ['weak', 'hardened'] as const;
export type VariantName = (typeof VARIANTS)[number];

const OWNERS = {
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

const serviceName = z.enum(Object.keys(OWNERS) as (keyof typeof OWNERS)[]);
const positive = z.int().positive();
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
          retries: z.int().min(0).default(0),
          fallback: z.boolean().default(false),
          pool: z.strictObject({ size: positive, waitMs: positive }).optional(),
        }),
      )
      .default({}),
  }),
);

export interface ShopOptions {
  variant: VariantName;
  /** Only these services. Calls to the others fail. */
  services?: string[];
  /** Replica counts that replace the variant's, by service. */
  replicas?: Record<string, number>;
  /** Where spans are posted as Zipkin v2 JSON, such as `http://jaeger:9411/api/v2/spans`. */
  collectorUrl?: string;
  /** The share of requests that are traced: 0.1 by default. */
  sampleRatio?: number;
}

export interface ShopService {
  name: string;
  owner: string;
  replicas: number;
  probes: boolean;
  limits: boolean;
  disruptionBudget: boolean;
  dependencies: string[];
  /** Its variables, but for ports and the addresses of its dependencies. */
  env: Record<string, string>;
}

// Like real databases, brokers and vendors, these are seen only in their callers' spans.
const UNTRACED = ['cart-store', 'order-queue', 'model-provider'];

export const speaksGrpc = (service: string): boolean => service === 'currency';

/** The services of a variant, from its file under `variants/`. */
export function readVariant(options: ShopOptions): ShopService[] {
  const { variant, services, collectorUrl, sampleRatio = 0.1 } = options;
  if (!VARIANTS.includes(variant))
    throw new Error(`The variant must be ${VARIANTS.join(' or ')}`);
  for (const name of [
    ...(services ?? []),
    ...Object.keys(options.replicas ?? {}),
  ]) {
    if (!serviceName.safeParse(name).success)
      throw new Error(
        `The shop has no "${name}". It has ${serviceName.options.join(', ')}`,
      );
  }
  // eslint-disable-next-line no-restricted-syntax -- this package is never built
  const file = resolve(__dirname, `../../variants/${variant}.yaml`);
  const { data, error } = variantSchema.safeParse(
    parse(readFileSync(file, 'utf8')),
  );
  if (error) throw new Error(`${file}:\n${z.prettifyError(error)}`);

  return serviceName.options
    .filter(name => services?.includes(name) ?? true)
    .map(name => {
      const { replicas, probes, limits, disruptionBudget, ...rest } =
        data[name];
      const settings: Settings = rest;
      return {
        name,
        owner: OWNERS[name],
        replicas: options.replicas?.[name] ?? replicas,
        probes,
        limits,
        disruptionBudget,
        dependencies: Object.keys(settings.calls),
        env: {
          SHOP_SERVICE: name,
          SHOP_SETTINGS: JSON.stringify(settings),
          ...(collectorUrl &&
            !UNTRACED.includes(name) && {
              ZIPKIN_URL: collectorUrl,
              TRACE_SAMPLE_RATIO: String(sampleRatio),
            }),
        },
      };
    });
}
