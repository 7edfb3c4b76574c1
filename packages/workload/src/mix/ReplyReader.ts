import type { PlannedRequest } from '@faultline/plugin-chaos-common';
import { IncomingHttpHeaders } from 'node:http';
import { Cookies } from './Cookies';

type Take = NonNullable<PlannedRequest['take']>[string];

/** A 64-bit id keeps its digits. */
function exactly(_: string, value: unknown, read?: { source?: string }): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value)
    ? read?.source ?? value
    : value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, /\d{16}/.test(text) ? exactly : undefined);
  } catch {
    return undefined;
  }
}

/** Templates escape the signs of a token or a link in an attribute. */
function unescapeHtml(text: string): string {
  return text.replace(/&(?:amp|#(\d{1,3})|#x([\da-f]{2}));/gi, (_, decimal, hex) =>
    decimal || hex ? String.fromCharCode(Number(decimal ?? `0x${hex}`)) : '&',
  );
}

/** Finds values in one reply. It runs no pattern of a user's, which could hold up the load. */
export class ReplyReader {
  private parsed?: { json: unknown };

  constructor(
    private readonly body: string,
    private readonly headers: IncomingHttpHeaders = {},
  ) {}

  /** The text of the value at `items.0.id` or `$.items[0].id`. */
  json(path: string): string | undefined {
    this.parsed ??= { json: parseJson(this.body) };
    const value = (path.replace(/^\$(?=[.[])/, '').match(/[^.[\]]+/g) ?? []).reduce(
      (parent: unknown, key: string) =>
        Object.hasOwn(Object(parent), key) ? Object(parent)[key] : undefined,
      this.parsed.json,
    );
    if (value === undefined || value === null) return undefined;
    return typeof value === 'object' ? JSON.stringify(value) : String(value);
  }

  /** The first expectation that the body misses. It quotes nothing, since a filled-in value may be a secret. */
  missed(expected: PlannedRequest['expectedBody'] = {}): string | undefined {
    const { contains, lacks, json = {} } = expected;
    if (contains && !this.body.includes(contains))
      return 'the body lacks the expected text';
    if (lacks && this.body.includes(lacks))
      return 'the body has the forbidden text';
    const wrong = Object.keys(json).find(
      path => this.json(path) !== String(json[path]),
    );
    return wrong && `the body's ${wrong} is not as expected`;
  }

  take({ json, header, cookie, after, before }: Take, cookies: Cookies): string | undefined {
    let text: string | undefined = this.body;
    if (json) text = this.json(json);
    if (header) text = this.headers[header.toLowerCase()]?.toString();
    if (cookie) text = cookies.get(cookie);
    if (!text) return undefined;
    const mark = after ? text.indexOf(after) : 0;
    const start = mark + (after?.length ?? 0);
    const end = before ? text.indexOf(before, start) : text.length;
    if (mark < 0 || end <= start) return undefined;
    const value = text.slice(start, end).toWellFormed();
    return text === this.body && this.headers['content-type']?.includes('html')
      ? unescapeHtml(value)
      : value;
  }
}
