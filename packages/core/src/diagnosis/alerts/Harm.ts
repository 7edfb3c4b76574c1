import { HarmKind } from '@faultline/plugin-chaos-common';

export interface Harm {
  /** How long users were hurt, and mostly how. */
  users?: { seconds: number; kind: HarmKind };
  /** Every service in reach. */
  services: Map<string, HarmKind | undefined>;
}
