/**
 * The cookies that one service has set. Load takes another address than browsers do, and often no
 * TLS, so a browser's rules for Domain, Path and Secure would withhold what users send.
 */
export class Cookies {
  private readonly values = new Map<string, string>();
  private readonly adopted = new Set<Cookies>();

  /** Copies a session's cookies, the first time that it meets that session. */
  adopt(session: Cookies): void {
    if (this.adopted.has(session)) return;
    this.adopted.add(session);
    session.values.forEach((value, name) => this.values.set(name, value));
  }

  get(name: string): string | undefined {
    return this.values.get(name);
  }

  keep(setCookies: string[] = []): void {
    for (const line of setCookies) {
      const [, name, value] = /^([^=;]+)=([^;]*)/.exec(line) ?? [];
      if (!name) continue;
      const maxAge = /;\s*max-age=(-?\d+)/i.exec(line)?.[1];
      const expires = /;\s*expires=([^;]+)/i.exec(line)?.[1] ?? '';
      if (maxAge ? Number(maxAge) <= 0 : Date.parse(expires) <= Date.now())
        this.values.delete(name.trim());
      else this.values.set(name.trim(), value.trim());
    }
  }

  toString(): string {
    return [...this.values].map(pair => pair.join('=')).join('; ');
  }
}
