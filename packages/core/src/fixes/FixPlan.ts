/** A repository at one commit. */
export interface Repository {
  /** The entity's source folder, with no slash at either end. The root is ''. */
  folder: string;
  /** Every file. */
  paths: string[];
  /** The file's text, with its byte order mark if it has one. */
  read(path: string): Promise<string>;
}

export interface FileChange {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

/** The changes with their unified diff or, if there can be none, why not and what to apply by hand. */
export type FixPlan =
  | { changes: FileChange[]; patch: string }
  | { reason: string; patch: string };
