import { EXIT } from './Terminal';
import { run } from './run';

/** Runs the command line in this process. */
export async function main(): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // The reader, such as `head`, has had enough.
    if (error.code !== 'EPIPE') process.exitCode = EXIT.badInput;
  });
  process.exitCode = await run(process.argv.slice(2), {
    env: process.env,
    out: text => process.stdout.write(text),
    err: text => process.stderr.write(text),
    onInterrupt(listener) {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
        process.on(signal, listener);
    },
  });
}
