import { merge } from 'lodash';
import { Experiment } from '@faultline/plugin-chaos-common';
import { kubectl } from '../../support/lab';
import { labPortalOptions } from '../../support/labPortal';
import { Portal, PortalOptions } from '../../support/portal';

/** The signals' own windows set the real minimum. */
export const SHORT_WINDOWS = {
  chaos: {
    drills: {
      baseline: { seconds: 1, minRequests: 5 },
      recovery: { holdSeconds: 1 },
    },
  },
};

/** A portal that knows one of the lab's shops. */
export function portalOn(
  environment: 'lab' | 'lab-hardened',
  ...overrides: object[]
): PortalOptions {
  const other = environment === 'lab' ? 'lab-hardened' : 'lab';
  const environments = {
    [environment]: { runners: { kubernetes: { maxContainersPerPod: 200 } } },
    [other]: null,
  };
  return labPortalOptions(
    SHORT_WINDOWS,
    { chaos: { environments } },
    ...overrides,
  );
}

/** The cart cut off from its store, for longer than any run here waits. */
export async function cutCart(
  portal: Portal,
  changes: object = {},
): Promise<Experiment> {
  const offered = await portal.offered({
    service: 'cart',
    fault: 'partition',
    dependency: 'cart-store',
  });
  return merge(
    offered,
    {
      fault: { durationSeconds: 150 },
      workload: { rps: 5 },
      blastRadius: { maxDurationSeconds: 180, maxErrorRate: 1 },
    },
    changes,
  );
}

/** Whether a user gets the real cart, and not an error or a fallback. */
export async function cartWorks(shop: string): Promise<boolean> {
  const reply = await fetch(`${shop}/cart?user=probe`).catch(() => undefined);
  return !!reply && !(await reply.text()).includes('degraded') && reply.ok;
}

export function cartPods(
  namespace: string,
  ...rest: string[]
): Promise<string> {
  return kubectl('-n', namespace, ...rest, '-l', 'app.kubernetes.io/name=cart');
}

export function spread(seconds: number[]): string {
  const sorted = seconds.toSorted((a, b) => a - b);
  const at = (share: number): string =>
    sorted[Math.ceil(share * sorted.length) - 1].toFixed(2);
  return `n = ${sorted.length}, median ${at(0.5)} s, p95 ${at(
    0.95,
  )} s, most ${at(1)} s`;
}
