import { groupRefSchema } from '@faultline/plugin-chaos-common';

/** The full, lower-case reference of an owner, or undefined if it is malformed. A bare name is a group's. */
export function groupRef(owner: string): string | undefined {
  return groupRefSchema.safeParse(owner).data;
}
