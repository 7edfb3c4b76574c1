import { Check } from '@faultline/plugin-chaos-common';

/** A pre-flight check that passes with the sentence that `verify` gives, and fails with what it throws. */
export async function checkThat(
  { id, remedy }: { id: string; remedy: string },
  verify: () => string | Promise<string>,
): Promise<Check> {
  try {
    return { id, passed: true, message: await verify() };
  } catch (error) {
    return { id, passed: false, message: (error as Error).message, remedy };
  }
}
