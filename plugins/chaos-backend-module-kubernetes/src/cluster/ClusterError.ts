/** The cluster refused a call, or could not be asked. The message never holds a credential. */
export class ClusterError extends Error {
  override readonly name = 'ClusterError';

  /** The API server's HTTP status. Without one there was no reply, and a write may have happened. */
  readonly status?: number;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ClusterError && statuses.includes(error.status ?? 0);
}
