import { WorkloadRequest } from './requests';

/** What a load driver may be able to send besides single HTTP requests. `journeys` covers sign-ins, forms and checks of the body. */
export type LoadFeature = 'journeys' | 'grpc' | 'k6';

/** A request of the workload with its receiver and its secrets, which are never logged, stored or shown. */
export interface PlannedRequest
  extends Pick<
    WorkloadRequest,
    | 'path'
    | 'body'
    | 'form'
    | 'expectedStatus'
    | 'expectedBody'
    | 'weight'
    | 'journey'
    | 'take'
    | 'protos'
  > {
  /** The receiver, as it runs in the environment. */
  to: { service: string; namespace: string; name: string; protocol?: 'grpc' };
  method: string;
  /** Its own, and those of its header set. */
  headers?: Record<string, string>;
  /** Set where some of those are a header set's. */
  hasSecretHeaders?: boolean;
  signIn?: {
    /** Requests to one service with the same name share a session. */
    name: string;
    /** A step with an `origin` goes there, and not to its receiver. */
    steps: (Omit<PlannedRequest, 'signIn'> & { origin?: string })[];
    /** For the signed-in requests. They may use what the steps took. */
    headers: Record<string, string>;
  };
  script?: {
    /** Texts by their relative path. The first is the script. */
    files: [path: string, text: string][];
    env: Record<string, string>;
    urlVariable: string;
    users: number;
    writes: boolean;
  };
}

/** What the load generator is told to send. */
export interface LoadPlan {
  drillId: string;
  /** The rate at all times but while the profile plays. */
  rps: number;
  /** One rate for each second after `LoadRun.playProfile`. */
  profile?: number[];
  requests: PlannedRequest[];
  /** A request that takes longer has failed. */
  timeoutMs: number;
  /** ISO 8601. The load ends by itself then. */
  deadline: string;
}
