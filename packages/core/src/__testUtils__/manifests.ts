import { Fix } from '@faultline/plugin-chaos-common';
import { FixPlan } from '../fixes/FixPlan';
import { planFix } from '../fixes/planFix';

export type Files = Record<string, string>;

export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  replicas: 1 # enough so far
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
      - name: server
        image: cart
      - name: logs
        image: logs
`;

/** One of each kind that changes manifests. */
export function fixesFor(
  changes: Partial<Fix['workload']> = {},
  container = 'server',
) {
  const workload = {
    kind: 'Deployment',
    name: 'cart',
    namespace: 'shop',
    environment: 'staging',
    ...changes,
  };
  const selector = { app: 'cart' };
  const calls = { workload, selector, host: 'stock.shop.svc.cluster.local' };
  return {
    replicas: { type: 'replicas', workload, replicas: 2 },
    minimum: {
      type: 'replicas',
      workload,
      replicas: 2,
      autoscaler: { kind: 'HorizontalPodAutoscaler', name: workload.name },
    },
    budget: { type: 'disruption-budget', workload, selector },
    spread: { type: 'spread', workload, selector, over: 'zones' },
    probe: { type: 'readiness-probe', workload, container, port: 8080 },
    grace: {
      type: 'grace-period',
      workload,
      container,
      sleepSeconds: 5,
      seconds: 35,
    },
    timeout: { type: 'mesh-timeout', ...calls, timeoutMs: 400 },
    retries: { type: 'mesh-retries', ...calls, retries: 0 },
  } satisfies Record<string, Fix>;
}

/** The plan, with the files that it read, those that it changes, and all as they would be then. */
export async function planIn(
  files: Files,
  fix: Fix,
  folder = '',
): Promise<FixPlan & { reads: string[]; changed: Files; after: Files }> {
  const reads: string[] = [];
  const plan = await planFix(fix, {
    folder,
    paths: Object.keys(files),
    async read(path) {
      reads.push(path);
      return files[path];
    },
  });
  const changed = Object.fromEntries(
    ('changes' in plan ? plan.changes : []).map(({ path, after }) => [
      path,
      after,
    ]),
  );
  return { ...plan, reads, changed, after: { ...files, ...changed } };
}

/** The keys that lead to a value, and to each value within it. */
export function pathsIn(value: unknown, path: string[] = []): string[][] {
  const inner = value && typeof value === 'object' ? Object.entries(value) : [];
  return [
    path,
    ...inner.flatMap(([key, each]) => pathsIn(each, [...path, key])),
  ];
}
