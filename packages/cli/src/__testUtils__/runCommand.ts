import { run } from '../run';
import { Streams } from '../Terminal';

export interface Outcome {
  status: number;
  out: string;
  err: string;
}

/** Runs a command in this process, with no environment but the one given. */
export async function runCommand(
  args: string[],
  env: Record<string, string> = {},
  more: Partial<Streams> = {},
): Promise<Outcome> {
  const outcome = { status: 0, out: '', err: '' };
  outcome.status = await run(args, {
    env,
    out: text => (outcome.out += text),
    err: text => (outcome.err += text),
    onInterrupt() {},
    ...more,
  });
  return outcome;
}
