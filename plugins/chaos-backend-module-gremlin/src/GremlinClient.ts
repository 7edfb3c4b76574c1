import { HttpCall, HttpClient, HttpOptions } from '@faultline/connectors/http';
import { z } from 'zod';

const PAGE_SIZE = 200;
const MAX_PAGES = 20;

// Without an id, or with the id "halt", the routes below would halt every attack of the company.
const ATTACK_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Gremlin's specification spells fields in camelCase, and its documentation in snake_case. */
function eitherCase<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  const camelCase = (key: string) =>
    key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
  return z.preprocess(
    value =>
      Object.fromEntries(
        Object.entries(value ?? {}).map(([key, field]) => [
          camelCase(key),
          field,
        ]),
      ),
    z.object(shape),
  );
}

const attackSchema = eitherCase({
  guid: z.string(),
  stage: z.string(),
  annotations: z.record(z.string(), z.string().nullable()).nullish(),
  displayErrorMessage: z.string().nullish(),
});

const pageSchema = eitherCase({
  items: z.array(attackSchema),
  pageToken: z.string().nullish(),
});

const executionSchema = eitherCase({
  stage: z.string(),
  clientId: z.string().nullish(),
  guestId: z.string().nullish(),
});

export type Attack = z.infer<typeof attackSchema>;
/** An attack's course on one host or container. */
export type Execution = z.infer<typeof executionSchema>;

/** The calls that concern single attacks of one team. */
export class GremlinClient {
  private readonly http: HttpClient;
  private readonly url: string;

  constructor(options: HttpOptions, private readonly teamId: string) {
    this.http = new HttpClient({
      ...options,
      service: 'Gremlin',
      authorization: key => `Key ${key}`,
    });
    this.url = options.url.replace(/\/+$/, '');
  }

  urlOf(path: string): string {
    return `${this.url}${path}?${new URLSearchParams({ teamId: this.teamId })}`;
  }

  /** Gives the attack's id. Never repeated, since Gremlin has no idempotency key. */
  async create(json: object, signal: AbortSignal): Promise<string> {
    const { body } = await this.http.send(
      '/attacks/new',
      this.forTeam({ json, signal, headers: { accept: 'text/plain, */*' } }),
    );
    return this.checked(body.toString().replaceAll('"', '').trim());
  }

  async halt(id: string, signal: AbortSignal): Promise<void> {
    await this.http.send(
      `/attacks/${this.checked(id)}`,
      this.forTeam({ method: 'DELETE', accept: [404], retries: 2, signal }),
    );
  }

  async attack(id: string, signal: AbortSignal): Promise<Attack> {
    return this.read(`/attacks/${this.checked(id)}`, attackSchema, { signal });
  }

  async executions(id: string, signal: AbortSignal): Promise<Execution[]> {
    return this.read('/executions', z.array(executionSchema), {
      query: { taskId: this.checked(id) },
      signal,
    });
  }

  activeAttacks(signal: AbortSignal): Promise<Attack[]> {
    return this.read('/attacks/active', z.array(attackSchema), { signal });
  }

  /** Ended ones too. */
  async attacksSince(
    startTime: string,
    signal: AbortSignal,
  ): Promise<Attack[]> {
    const attacks: Attack[] = [];
    let pageToken: string | undefined;
    for (let count = 0; count < MAX_PAGES; count++) {
      const query = { startTime, pageSize: PAGE_SIZE, pageToken };
      const page = await this.read('/attacks/range', pageSchema, {
        query,
        signal,
      });
      attacks.push(...page.items);
      if (!page.pageToken) return attacks;
      pageToken = page.pageToken;
    }
    throw this.http.unexpectedReply(`goes on for more than ${MAX_PAGES} pages`);
  }

  /** Gremlin's own words, fit for a report. */
  quote(text: string): string {
    return this.http.quote(text);
  }

  private checked(id: string): string {
    if (!ATTACK_ID.test(id))
      throw this.http.unexpectedReply('holds no attack id');
    return id;
  }

  private forTeam(call: HttpCall): HttpCall {
    return { ...call, query: { ...call.query, teamId: this.teamId } };
  }

  private async read<T>(
    path: string,
    schema: z.ZodType<T>,
    call: HttpCall,
  ): Promise<T> {
    const result = schema.safeParse(
      await this.http.json(path, this.forTeam(call)),
    );
    if (!result.success)
      throw this.http.unexpectedReply(`is not what ${path} should give`);
    return result.data;
  }
}
