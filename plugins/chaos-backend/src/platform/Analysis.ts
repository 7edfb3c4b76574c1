/**
 * Calls a function that `worker.ts` lists, on another thread than the one that guards drills.
 * Its arguments and result must be plain data. An error keeps its name and message, and the signal ends the thread.
 */
export type RunTask = <Args extends unknown[], Result>(
  task: (...args: Args) => Result,
  args: Args,
  signal?: AbortSignal,
) => Promise<Awaited<Result>>;

export interface Analysis {
  /** For a computation. */
  run: RunTask;
  /** For a task that waits for a file or a server. It has other turns, so that it holds up no computation. */
  read: RunTask;
  /** The same for a drill's diagnosis, which must not wait for the sources' refresh. */
  search: RunTask;
}
