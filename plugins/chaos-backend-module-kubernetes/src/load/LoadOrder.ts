import type { LoadPlan } from '@faultline/plugin-chaos-common';

/** What the load Job reads from its Secret. */
export interface LoadOrder {
  /** One pod's share of the load. */
  plan: LoadPlan;
  /** By `receiverKey`. */
  baseUrls: Record<string, string>;
  /** In the Secret, in place of the plan's, where a toolbox of an earlier release would send them wrongly. It then finds none, and ends. */
  requests?: LoadPlan['requests'];
}

/** How a running load pod is steered. SIGUSR1 would open Node's debugger. */
export const PROFILE_SIGNALS = { play: 'SIGUSR2', end: 'SIGHUP' } as const;
