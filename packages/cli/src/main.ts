import { createInterface } from 'node:readline';
import { EXIT } from './Terminal';
import { run } from './run';

function ask(question: string): Promise<string> {
  const { stdin: input, stderr: output } = process;
  const lines = createInterface({ input, output });
  return new Promise((resolve, reject) => {
    // Ctrl-C and Ctrl-D close it without an answer.
    lines.once('close', () => reject(new Error('Stopped without an answer.')));
    lines.question(question, answer => {
      resolve(answer);
      lines.close();
    });
  });
}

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
    ask: process.stdin.isTTY ? ask : undefined,
    onInterrupt(listener) {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
        process.on(signal, listener);
    },
  });
}
