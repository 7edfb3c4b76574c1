import { InputError } from '@backstage/errors';
import { HttpClient, HttpError } from '@faultline/connectors';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  requestOf,
  RouteArguments,
  RouteName,
  RouteReply,
  RouteRequest,
  ROUTES,
} from '@faultline/plugin-chaos-common';

const REFUSALS = [400, 401, 403, 404, 409, 422, 423];
const RETRY_DELAYS_MS = [250, 1000, 2000];

function isTemporary(error: unknown): boolean {
  return error instanceof HttpError && (error.status ?? 500) >= 500;
}

/** Calls the chaos plugin's API, with the user's token or else as the guest. */
export class PortalClient {
  readonly #url: string;
  readonly #token: string | undefined;
  #http: HttpClient | undefined;

  constructor(url: string, env: Record<string, string | undefined>) {
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (
      !address ||
      !/^https?:$/.test(address.protocol) ||
      address.username ||
      address.password
    ) {
      throw new InputError(
        '--portal must be an address such as http://localhost:7007, without credentials.',
      );
    }
    this.#url = address.origin + address.pathname;
    this.#token = env.FAULTLINE_TOKEN?.trim() || undefined;
  }

  async call<Name extends RouteName>(
    name: Name,
    ...args: RouteArguments<Name>
  ): Promise<RouteReply<Name>> {
    const text = await this.text(requestOf(name, args));
    try {
      return typeof ROUTES[name].reply === 'object'
        ? JSON.parse(text)
        : (text as RouteReply<Name>);
    } catch {
      throw this.#http!.unexpectedReply('is not JSON');
    }
  }

  /** A lost reply is asked for again, so every call must be safe to repeat. */
  private async text(request: RouteRequest): Promise<string> {
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await this.send(request);
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await sleep(delay);
      }
    }
    return this.send(request);
  }

  private async send(request: RouteRequest): Promise<string> {
    const { path, ...call } = request;
    const wasSignedIn = Boolean(this.#http);
    const http = (this.#http ??= this.client(
      this.#token ?? (await this.guestToken()),
    ));
    const { status, body } = await http.send(`/api/chaos${path}`, {
      ...call,
      accept: REFUSALS,
    });
    if (status < 300) return body.toString();
    if (status === 401 && wasSignedIn && !this.#token) {
      // The guest's session has run out, or the portal has restarted.
      this.#http = undefined;
      return this.send(request);
    }
    if (status === 401) {
      throw new InputError(
        `${http.label} did not accept the sign-in. Set FAULTLINE_TOKEN to a valid Backstage token.`,
      );
    }
    throw new InputError(
      this.reasonIn(body) ??
        `${http.label} answered HTTP ${status}. Check that --portal is the backend's address, and that it runs the chaos plugin.`,
    );
  }

  private reasonIn(body: Buffer): string | undefined {
    try {
      const message: string = JSON.parse(body.toString()).error.message;
      return this.#token ? message.replaceAll(this.#token, '***') : message;
    } catch {
      return undefined;
    }
  }

  /** Nothing where the portal offers no guest sign-in. */
  private async guestToken(): Promise<string | undefined> {
    const { body } = await this.client().send('/api/auth/guest/refresh', {
      headers: { 'x-requested-with': 'XMLHttpRequest' },
      accept: REFUSALS,
    });
    try {
      return JSON.parse(body.toString()).backstageIdentity.token;
    } catch {
      return undefined;
    }
  }

  private client(token?: string): HttpClient {
    return new HttpClient({
      service: 'The portal',
      url: this.#url,
      token,
      timeoutSeconds: 60,
    });
  }
}
