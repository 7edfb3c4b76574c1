import { HttpClient, HttpOptions } from '@faultline/connectors/http';
import { z } from 'zod';
import { Remover, startRemover } from './startRemover';

const toxicSchema = z.object({
  name: z.string(),
  type: z.string(),
  stream: z.string(),
  toxicity: z.number(),
  attributes: z.record(z.string(), z.number()),
});

const proxiesSchema = z.record(
  z.string(),
  z.object({
    upstream: z.string(),
    enabled: z.boolean(),
    toxics: z.array(toxicSchema),
  }),
);

export type Toxic = z.infer<typeof toxicSchema>;
export type ListedProxy = z.infer<typeof proxiesSchema>[string];

function toxicsPath(proxy: string, ...toxic: string[]): string {
  return `/${['proxies', proxy, 'toxics', ...toxic]
    .map(encodeURIComponent)
    .join('/')}`;
}

/** The calls that concern single toxics. It has no `/reset`, which would clear everyone's. */
export class ToxiproxyClient {
  private readonly http: HttpClient;
  private readonly url: string;
  readonly #options: HttpOptions;

  constructor(options: HttpOptions) {
    this.#options = options;
    this.http = new HttpClient({ ...options, service: 'Toxiproxy' });
    this.url = options.url.replace(/\/+$/, '');
  }

  urlOf(proxy: string, ...toxic: string[]): string {
    return this.url + toxicsPath(proxy, ...toxic);
  }

  async proxies(signal: AbortSignal): Promise<Map<string, ListedProxy>> {
    const { data } = proxiesSchema.safeParse(
      await this.http.json('/proxies', { signal }),
    );
    if (!data) throw this.http.unexpectedReply('is not a list of proxies');
    return new Map(Object.entries(data));
  }

  async add(proxy: string, toxic: Toxic, signal: AbortSignal): Promise<void> {
    await this.http.send(toxicsPath(proxy), { json: toxic, signal });
  }

  async delete(
    proxy: string,
    toxic: string,
    signal: AbortSignal,
  ): Promise<void> {
    await this.http.send(toxicsPath(proxy, toxic), {
      method: 'DELETE',
      accept: [404],
      signal,
    });
  }

  /** Has a toxic deleted at a deadline, or as soon as this process dies. */
  deleteLater(
    proxies: string[],
    toxic: string,
    deadline: number,
    signal: AbortSignal,
  ): Promise<Remover> {
    const urls = proxies.map(proxy => this.urlOf(proxy, toxic));
    return startRemover({ urls, deadline, http: this.#options }, signal);
  }
}
