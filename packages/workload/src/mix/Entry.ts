import {
  CREDENTIAL_NAME,
  PlannedRequest,
} from '@faultline/plugin-chaos-common';
import { callGrpc, describeCode, UNAUTHENTICATED } from '../grpc/callGrpc';
import { GrpcMethod } from '../grpc/GrpcMethod';
import { parseProtos } from '../grpc/parseProtos';
import { reflect } from '../grpc/reflect';
import { Answer, Sending } from '../transports/Answer';
import { Http2Sender } from '../transports/Http2Sender';
import { HttpSender } from '../transports/HttpSender';
import { isSafePath, LoadTarget, toLoadTarget } from '../transports/LoadTarget';
import { Cookies } from './Cookies';
import { failureOf, MAX_BODY_BYTES, Reply, unsent } from './Reply';
import { ReplyReader } from './ReplyReader';
import { Credentials, Session } from './Session';
import { User } from './User';

const MAX_REFLECTION_BYTES = 16 * 2 ** 20;
const SIGN_IN_PAGE = /(log|sign)[-_]?(in|on)\b|\/(o?auth2?|authorize|sso)\b/i;

export interface Senders {
  http: HttpSender;
  http2: Http2Sender;
}

export interface Attempt extends Omit<Sending, 'keepBytes'> {
  user?: User;
  headers?: Record<string, string>;
  /** Without it, the body is read only where the entry looks into it. */
  wantsBody?: boolean;
}

type Verdict = Pick<Reply, 'failure' | 'cause'>;

/** One request of a mix or of a sign-in, bound to its address. */
export class Entry {
  private readonly target: LoadTarget;
  private readonly isGrpc: boolean;
  private grpc?: Promise<GrpcMethod>;

  /** Throws if it cannot be sent. */
  constructor(
    readonly request: PlannedRequest & { origin?: string },
    private readonly baseUrl: string,
    private readonly senders: Senders,
    private readonly session?: Session,
  ) {
    this.target = toLoadTarget(request, baseUrl);
    this.isGrpc = request.method === 'GRPC';
  }

  /** Signs in and learns its gRPC types. Throws if either fails, or if its message does not fit them. */
  async prepare(timeoutMs: number): Promise<void> {
    const credentials = await this.session?.credentials(timeoutMs);
    if (!this.isGrpc) return;
    const method = await this.grpcMethod(timeoutMs, credentials);
    const { journey, body } = this.request;
    if (!journey || !body?.includes('{{')) method.encode(body);
  }

  /** Never rejects. */
  async send(attempt: Attempt): Promise<Reply> {
    const { user, timeoutMs, reuse, signal } = attempt;
    const { to, origin, take, expectedBody } = this.request;
    let isFilled = false;
    try {
      const credentials =
        this.session && (await this.session.credentials(timeoutMs));
      const method = this.isGrpc
        ? await this.grpcMethod(timeoutMs, credentials)
        : undefined;
      const request = user?.fillRequest(this.request) ?? this.request;
      isFilled = !!user;
      if (user && !isSafePath(request.path))
        return unsent('a taken value does not fit into the path');
      const cookies =
        user?.cookiesOf(origin ?? to.service, credentials?.cookies) ??
        credentials?.cookies;
      const target = withHeaders(
        user ? toLoadTarget(request, this.baseUrl) : this.target,
        cookies,
        credentials?.headers,
        attempt.headers,
      );
      const keepBytes =
        attempt.wantsBody || take || expectedBody ? MAX_BODY_BYTES : 0;
      const sending = { timeoutMs, reuse, keepBytes, signal };
      const startedAt = performance.now();
      const answer = await (method
        ? callGrpc(
            this.senders.http2,
            target,
            method.encode(request.body),
            sending,
          )
        : this.senders.http.send(target, sending));
      const durationMs = performance.now() - startedAt;

      cookies?.keep(answer.headers['set-cookie']);
      const body = textOf(answer, method);
      const { failure, cause } =
        this.judgeStatus(answer, target, credentials) ??
        judgeBody(request, body, answer, user, cookies) ??
        {};
      return {
        ok: !failure,
        failure,
        cause,
        status: answer.status,
        contentType: method
          ? 'application/json'
          : answer.headers['content-type'],
        body: body ?? '',
        truncated: answer.truncated,
        durationMs,
      };
    } catch (error) {
      // An error could quote a taken value, which may be a secret.
      return unsent(
        isFilled
          ? 'it is not valid with the taken values'
          : (error as Error).message,
      );
    }
  }

  private judgeStatus(
    answer: Answer,
    sent: LoadTarget,
    credentials?: Credentials,
  ): Verdict | undefined {
    const { error, status = 0, headers } = answer;
    const { expectedStatus } = this.request;
    if (error) return { failure: failureOf(error), cause: error };
    if (status === expectedStatus) return undefined;
    const isRedirect = status >= 300 && status < 400;
    const hasIdentity = Object.keys(sent.options.headers).some(name =>
      CREDENTIAL_NAME.test(name),
    );
    // Users who are signed out by a fault are harmed, so it is a failure and is not sent again.
    if (
      (credentials && status === (this.isGrpc ? UNAUTHENTICATED : 401)) ||
      ((credentials || hasIdentity) &&
        isRedirect &&
        this.isSignInPage(headers.location))
    ) {
      if (credentials) this.session!.lost(credentials);
      return { failure: 'status', cause: 'not signed in' };
    }
    if (expectedStatus === undefined && status < (this.isGrpc ? 1 : 400))
      return undefined;
    return {
      failure: 'status',
      cause: this.isGrpc ? describeCode(status) : `HTTP ${status}`,
    };
  }

  private isSignInPage(location = ''): boolean {
    const [page] = location.split('?');
    return (
      SIGN_IN_PAGE.test(page) ||
      !!this.request.signIn?.steps.some(
        ({ path }) => path !== '/' && page.endsWith(path.split('?')[0]),
      )
    );
  }

  private grpcMethod(
    timeoutMs: number,
    credentials?: Credentials,
  ): Promise<GrpcMethod> {
    const { path, protos, to, headers } = this.request;
    const learn = async (): Promise<GrpcMethod> =>
      new GrpcMethod(
        protos
          ? parseProtos(protos)
          : await reflect(path.split('/')[1], (asked, message) =>
              callGrpc(
                this.senders.http2,
                withHeaders(
                  toLoadTarget(
                    { to, method: 'GRPC', path: asked, headers },
                    this.baseUrl,
                  ),
                  credentials?.cookies,
                  credentials?.headers,
                ),
                message,
                { timeoutMs, reuse: false, keepBytes: MAX_REFLECTION_BYTES },
              ),
            ),
        path,
      );
    this.grpc ??= learn().catch(error => {
      this.grpc = undefined;
      throw error;
    });
    return this.grpc;
  }
}

function withHeaders(
  target: LoadTarget,
  cookies?: Cookies,
  secret?: Record<string, string>,
  extra?: Record<string, string>,
): LoadTarget {
  if (!cookies && !secret && !extra) return target;
  const headers = { ...target.options.headers, ...secret, ...extra };
  const cookie = [headers.cookie, cookies?.toString()]
    .filter(Boolean)
    .join('; ');
  if (cookie) headers.cookie = cookie;
  return { ...target, options: { ...target.options, headers } };
}

/** Undefined for a gRPC reply that is not of its method's type. */
function textOf({ body }: Answer, method?: GrpcMethod): string | undefined {
  try {
    return method ? method.decode(body) : body.toString();
  } catch {
    return undefined;
  }
}

/** Gives the user what the request takes. */
function judgeBody(
  { expectedBody, take }: PlannedRequest,
  body: string | undefined,
  { headers, truncated }: Answer,
  user?: User,
  cookies?: Cookies,
): Verdict | undefined {
  const failed = (cause: string): Verdict => ({
    failure: 'body',
    cause: truncated ? `${cause}, in its first MiB` : cause,
  });
  if (body === undefined) return failed('the reply is not of its gRPC type');
  if (!expectedBody && !take) return undefined;
  const reader = new ReplyReader(body, headers);
  const missed = reader.missed(expectedBody);
  if (missed) return failed(missed);
  for (const [name, place] of Object.entries(take ?? {})) {
    const value = reader.take(place, cookies!);
    if (value === undefined)
      return failed(`the reply has no value for ${name}`);
    user!.values.set(name, value);
  }
  return undefined;
}
