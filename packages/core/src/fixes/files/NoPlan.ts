/** Its message tells an owner why the fix must be applied by hand. */
export class NoPlan extends Error {}

export function alreadyFixed(path: string): NoPlan {
  return new NoPlan(
    `${path} already has this fix. It may not have been deployed yet, or something else overrides it.`,
  );
}
