import type { LoadPlan } from '@faultline/plugin-chaos-common';
import type { Receiver } from '@faultline/workload';

/** What the load Job reads from its Secret. */
export interface LoadOrder {
  plan: LoadPlan;
  /** By `receiverKey`. */
  baseUrls: Record<string, string>;
}

export function receiverKey({ namespace, name }: Receiver): string {
  return `${namespace}/${name}`;
}
