import { Config } from '@backstage/config';
import {
  HttpClient,
  HttpOptions,
  readHttpOptions,
} from '@faultline/connectors/http';
import { z } from 'zod';

const MAX_REPLY_BYTES = 2 ** 20;

const listingSchema = z.object({
  supported: z.array(z.string()),
  active: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      expiresAt: z.iso.datetime({ offset: true }),
      hits: z.number().min(0).optional(),
    }),
  ),
});

export type HookListing = z.infer<typeof listingSchema>;

/** Where one call goes. `replica` is left out for an address that stands for the whole service. */
export type HookAddress = { namespace: string; replica?: string };

/** The fault endpoint of one service. */
export class HookEndpoint {
  readonly service: string;
  readonly sharedState: boolean;
  readonly #options: HttpOptions;

  constructor(config: Config) {
    this.service = config.getString('service');
    this.sharedState = config.getOptionalBoolean('sharedState') ?? false;
    this.#options = readHttpOptions(config);
  }

  get perReplica(): boolean {
    return this.#options.url.includes('{replica}');
  }

  /** Whether its address is known without asking the environment. */
  get fixed(): boolean {
    return !this.perReplica && !this.#options.url.includes('{namespace}');
  }

  /** The header that a person would send, without its secret. */
  get authorization(): string | undefined {
    const { token, tokenFile, basicAuth } = this.#options;
    if (basicAuth) return 'Basic $CREDENTIALS';
    return token || tokenFile ? 'Bearer $TOKEN' : undefined;
  }

  addresses(namespace: string, replicas: string[]): HookAddress[] {
    return this.perReplica
      ? replicas.map(replica => ({ namespace, replica }))
      : [{ namespace }];
  }

  urlOf(address: HookAddress, id: string): string {
    return `${this.baseUrl(address)}/faults/${id}`;
  }

  async list(address: HookAddress, signal: AbortSignal): Promise<HookListing> {
    const client = this.client(address);
    const { data } = listingSchema.safeParse(
      await client.json('/faults', { signal, maxBytes: MAX_REPLY_BYTES }),
    );
    if (!data) throw client.unexpectedReply('is not a list of faults');
    return data;
  }

  async start(
    address: HookAddress,
    id: string,
    json: { name: string; ttlSeconds: number },
    signal: AbortSignal,
  ): Promise<void> {
    await this.client(address).send(`/faults/${id}`, {
      method: 'PUT',
      json,
      signal,
    });
  }

  async end(
    address: HookAddress,
    id: string,
    signal: AbortSignal,
  ): Promise<void> {
    await this.client(address).send(`/faults/${id}`, {
      method: 'DELETE',
      accept: [404],
      signal,
    });
  }

  private baseUrl({ namespace, replica = '' }: HookAddress): string {
    return this.#options.url
      .replaceAll('{namespace}', encodeURIComponent(namespace))
      .replaceAll('{replica}', encodeURIComponent(replica))
      .replace(/\/+$/, '');
  }

  private client(address: HookAddress): HttpClient {
    return new HttpClient({
      ...this.#options,
      url: this.baseUrl(address),
      service: `The hook of ${address.replica ?? this.service}`,
    });
  }
}
