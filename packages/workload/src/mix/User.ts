import type { PlannedRequest } from '@faultline/plugin-chaos-common';
import { randomBytes } from 'node:crypto';
import { Cookies } from './Cookies';

const FORM_TYPE = 'application/x-www-form-urlencoded';

/** Slashes stay, and so does what is already encoded, since a value is often a piece of a link. */
function encodePath(value: string): string {
  return encodeURIComponent(value)
    .replaceAll('%2F', '/')
    .replace(/%25(?=[\da-f]{2})/gi, '%');
}

function encoderFor(contentType = 'json'): (value: string) => string {
  if (contentType.startsWith(FORM_TYPE)) return encodeURIComponent;
  return contentType.includes('json')
    ? value => JSON.stringify(value).slice(1, -1)
    : String;
}

/** One pass through a journey or a sign-in: the cookies and the values that it has gathered. */
export class User {
  readonly values = new Map([['random', randomBytes(8).toString('hex')]]);
  private readonly jars = new Map<string, Cookies>();

  cookiesOf(site: string, session?: Cookies): Cookies {
    const jar = this.jars.get(site) ?? new Cookies();
    this.jars.set(site, jar);
    if (session) jar.adopt(session);
    return jar;
  }

  fill(text: string, encode: (value: string) => string = String): string {
    return text.replace(/\{\{(\w+)\}\}/g, (placeholder, name) =>
      this.values.has(name) ? encode(this.values.get(name)!) : placeholder,
    );
  }

  fillAll<Value>(record: Record<string, Value> = {}): Record<string, Value> {
    return Object.fromEntries(
      Object.entries(record).map(([key, value]) => [
        key,
        typeof value === 'string' ? (this.fill(value) as Value) : value,
      ]),
    );
  }

  /** With each value encoded for the place where it goes. */
  fillRequest(request: PlannedRequest): PlannedRequest {
    const { body, form, headers = {}, expectedBody } = request;
    const [path, ...query] = request.path.split('?');
    const contentType = Object.entries(headers).find(
      ([name]) => name.toLowerCase() === 'content-type',
    )?.[1];
    return {
      ...request,
      path: [
        this.fill(path, encodePath),
        ...query.map(part => this.fill(part, encodeURIComponent)),
      ].join('?'),
      body: body && this.fill(body, encoderFor(contentType)),
      form: form && this.fillAll(form),
      headers: this.fillAll(headers),
      expectedBody: expectedBody && {
        ...this.fillAll(expectedBody),
        json: this.fillAll(expectedBody.json),
      },
    };
  }
}
