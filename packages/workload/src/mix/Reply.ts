/** A reply's body is kept up to this size. */
export const MAX_BODY_BYTES = 1024 * 1024;

/** What a user would see of one request. */
export interface Reply {
  /** Whether it met the entry's expectations. */
  ok: boolean;
  /** `unsent`: the sign-in or an earlier step of its journey failed, so it says nothing about this entry. */
  failure?: 'timeout' | 'refused' | 'reset' | 'status' | 'body' | 'unsent';
  /** The failure in a few words, such as `HTTP 503`. It holds no secret. */
  cause?: string;
  /** For gRPC, the code. */
  status?: number;
  contentType?: string;
  /** For gRPC, as JSON. It may hold secrets, so it is for comparing, not for storing or showing. */
  body: string;
  truncated: boolean;
  durationMs: number;
}

const NO_CONNECTION = /^E(CONNREFUSED|NOTFOUND|AI_AGAIN|(HOST|NET)UNREACH)$/;

export function failureOf(error: string): 'timeout' | 'refused' | 'reset' {
  if (error === 'timeout' || error === 'ETIMEDOUT') return 'timeout';
  return NO_CONNECTION.test(error) ? 'refused' : 'reset';
}

export function unsent(cause: string): Reply {
  return {
    ok: false,
    failure: 'unsent',
    cause,
    body: '',
    truncated: false,
    durationMs: 0,
  };
}
