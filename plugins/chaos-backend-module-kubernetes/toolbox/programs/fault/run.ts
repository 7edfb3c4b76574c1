import { execFile } from 'node:child_process';

const TIMEOUT_MS = 20_000;

export type Run = (program: string, args: string[]) => Promise<string>;

/** Runs a program of the toolbox, without a shell, and gives its output. */
export const run: Run = (program, args) =>
  new Promise((resolve, reject) => {
    execFile(
      program,
      args,
      { timeout: TIMEOUT_MS },
      (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else
          reject(
            new Error(
              `${program} failed: ${
                (stderr || error.message).trim().split('\n')[0]
              }.`,
            ),
          );
      },
    );
  });
