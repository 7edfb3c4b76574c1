import { Settings } from '../runtime/settings';
import { loadVariant, OWNERS, serviceName } from './variant';

export interface ShopOptions {
  /** `weak`, `hardened`, or the path of a file like theirs. */
  variant: string;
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

/** The services of a variant. */
export function readVariant(options: ShopOptions): ShopService[] {
  const { variant, services, collectorUrl, sampleRatio = 0.1 } = options;
  for (const name of [
    ...(services ?? []),
    ...Object.keys(options.replicas ?? {}),
  ]) {
    if (!serviceName.safeParse(name).success)
      throw new Error(
        `The shop has no "${name}". It has ${serviceName.options.join(', ')}`,
      );
  }
  const data = loadVariant(variant);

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
