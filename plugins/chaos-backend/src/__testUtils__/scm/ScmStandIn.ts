import { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { LocalServer, serve } from '@faultline/test-support';
import { GITHUB, GITLAB } from './dialects';
import { MemoryRepository } from './MemoryRepository';

const HOSTS = {
  github: { routes: GITHUB, root: /^\/api\/v3\/repos\/([^/]+\/[^/]+)(.*)/ },
  gitlab: { routes: GITLAB, root: /^\/api\/v4\/projects\/([^/]+)(.*)/ },
};

/** A status refuses the call and echoes its credentials. A promise holds it up. The others come after it took effect. */
export type Mishap = number | 'lost-reply' | 'nonsense' | Promise<unknown>;

/** GitHub or GitLab on loopback, after their published APIs. */
export class ScmStandIn {
  readonly repositories = new Map<string, MemoryRepository>();
  /** Each as `METHOD path`. */
  readonly calls: string[] = [];
  readonly token = 'secret-of-the-host';
  /** By a pattern of a call. */
  mishaps: Record<string, Mishap> = {};
  treeLimit = 100_000;
  private server!: LocalServer;

  private constructor(readonly type: keyof typeof HOSTS) {}

  static async start(type: keyof typeof HOSTS): Promise<ScmStandIn> {
    const host = new ScmStandIn(type);
    host.server = await serve((...exchange) => host.serve(...exchange));
    return host;
  }

  get url(): string {
    return this.server.url;
  }

  /** Its entry under `integrations`. */
  get integration(): object {
    const { url, token, type } = this;
    const apiBaseUrl = `${url}/api/${type === 'github' ? 'v3' : 'v4'}`;
    return { host: new URL(url).host, baseUrl: url, apiBaseUrl, token };
  }

  close(): Promise<void> {
    return this.server.close();
  }

  private async serve(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const url = new URL(request.url!, this.url);
    const call = `${request.method} ${url.pathname}`;
    this.calls.push(call);
    const body = JSON.parse((await text(request)) || 'null');
    const [, mishap] =
      Object.entries(this.mishaps).find(([pattern]) => call.match(pattern)) ??
      [];
    if (typeof mishap === 'object') await mishap;
    const answer =
      typeof mishap === 'number'
        ? mishap
        : this.answer(request, url, body) ?? 404;
    if (mishap === 'lost-reply') response.destroy();
    else if (typeof answer === 'number')
      response
        .writeHead(answer)
        .end(JSON.stringify({ message: request.headers.authorization }));
    else
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(mishap === 'nonsense' ? { ok: true } : answer));
  }

  private answer(
    { method, headers }: IncomingMessage,
    { pathname, searchParams: query }: URL,
    body: unknown,
  ): unknown {
    // A GitHub App signs in with a JWT, and is given the token.
    if (/^bearer ey/i.test(headers.authorization ?? ''))
      return pathname.endsWith('/app/installations')
        ? [{ id: 1, account: { login: 'shop' } }]
        : { token: this.token, expires_at: '2999-01-01T00:00:00Z' };
    if (headers.authorization !== `Bearer ${this.token}`) return 401;
    const { routes, root } = HOSTS[this.type];
    const [, slug = '', path] = root.exec(pathname) ?? [];
    const repository = this.repositories.get(decodeURIComponent(slug));
    if (!repository) return undefined;
    const { treeLimit } = this;
    for (const [pattern, route] of Object.entries(routes)) {
      const match = new RegExp(`^${pattern}$`).exec(`${method} ${path}`);
      const id = decodeURIComponent(match?.[1] ?? '');
      if (match) return route({ repository, id, query, body, treeLimit });
    }
    return undefined;
  }
}
