import { checkedHeaders } from '../transports/LoadTarget';
import { Cookies } from './Cookies';
import { Reply } from './Reply';
import { ReplyReader } from './ReplyReader';
import { User } from './User';

/** Well within the five minutes for which tokens commonly last. */
const RENEW_AFTER_MS = 120_000;
const RETRY_MS = 2000;
/** A password that never worked is tried seldom, or its account would be locked. */
const FIRST_RETRY_MS = 60_000;

export interface Credentials {
  headers: Record<string, string>;
  cookies: Cookies;
}

export interface SignInPlan {
  name: string;
  /** Whose cookies the signed-in requests carry. */
  site: string;
  steps: ((user: User, timeoutMs: number) => Promise<Reply>)[];
  headers: Record<string, string>;
}

/** One sign-in, shared by many requests. It is renewed beside them, so that none waits for that. */
export class Session {
  private current?: Credentials;
  private problem = '';
  private signingIn?: Promise<void>;
  private triedAt = -Infinity;
  private renewAt = -Infinity;

  constructor(private readonly plan: SignInPlan) {}

  /** Throws, naming the step and the cause, if it has never signed in. */
  async credentials(timeoutMs: number): Promise<Credentials> {
    if (performance.now() >= this.renewAt)
      this.signingIn ??= this.signIn(timeoutMs).finally(() => {
        this.signingIn = undefined;
      });
    if (!this.current) await this.signingIn;
    if (!this.current) throw new Error(this.problem);
    return this.current;
  }

  /** The service no longer accepts these. */
  lost(credentials: Credentials): void {
    if (credentials === this.current)
      this.renewAt = Math.min(this.renewAt, this.triedAt + RETRY_MS);
  }

  private async signIn(timeoutMs: number): Promise<void> {
    const { name, site, steps, headers } = this.plan;
    const user = new User();
    let lastsMs = RENEW_AFTER_MS;
    this.triedAt = performance.now();
    try {
      for (const [index, step] of steps.entries()) {
        const { ok, cause, body } = await step(user, timeoutMs);
        if (!ok) throw new Error(`step ${index + 1}: ${cause}`);
        const seconds = Number(new ReplyReader(body).json('expires_in'));
        if (seconds > 0) lastsMs = Math.min(lastsMs, (1000 * seconds) / 2);
      }
      this.current = {
        headers: checkedHeaders(user.fillAll(headers)),
        cookies: user.cookiesOf(site),
      };
      this.renewAt = this.triedAt + lastsMs;
    } catch (error) {
      this.problem = `the sign-in ${name} failed (${(error as Error).message})`;
      this.renewAt =
        performance.now() + (this.current ? RETRY_MS : FIRST_RETRY_MS);
    }
  }
}
