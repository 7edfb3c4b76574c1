import { ResponseError } from '@backstage/errors';

export interface Failure {
  /** Absent when the backend gave no answer. */
  status?: number;
  message: string;
}

/** The backend's own words where it answered, and otherwise what to check. */
export function describeFailure(error: Error): Failure {
  if (error instanceof ResponseError) {
    return { status: error.statusCode, message: error.cause.message };
  }
  if (error.name === 'TypeError' || error.name === 'TimeoutError') {
    return {
      message:
        'The backend did not answer. Check your connection, and that the portal is running.',
    };
  }
  return { message: error.message };
}
