import { HttpClient, HttpOptions } from '@faultline/connectors/http';
import {
  ProxyCommand,
  ProxyReport,
  SweepEdge,
} from '@faultline/plugin-chaos-common';
import { ProxyEdges, ProxyFaultState, ProxyOrder } from '@faultline/proxy';

/** The control port of one `faultline proxy`. */
export class ProxyClient {
  private readonly http: HttpClient;
  private readonly url: string;

  constructor(options: HttpOptions) {
    this.http = new HttpClient({ ...options, service: 'The Faultline proxy' });
    this.url = options.url.replace(/\/+$/, '');
  }

  urlOf(id: string): string {
    return `${this.url}/faults/${id}`;
  }

  async edges(signal: AbortSignal): Promise<SweepEdge[]> {
    const reply = (await this.http.json('/edges', { signal })) as ProxyEdges;
    if (Array.isArray(reply?.edges)) return reply.edges;
    throw this.http.unexpectedReply('is not a list of edges');
  }

  list(signal: AbortSignal): Promise<ProxyFaultState[]> {
    return this.http.json('/faults', { signal }) as Promise<ProxyFaultState[]>;
  }

  async state(id: string, signal: AbortSignal): Promise<ProxyFaultState> {
    const reply = await this.call<ProxyFaultState>('GET', id, signal);
    if (reply?.id === id) return reply;
    throw this.http.unexpectedReply("is not a fault's state");
  }

  async begin(
    id: string,
    order: ProxyOrder,
    signal: AbortSignal,
  ): Promise<void> {
    await this.call('PUT', id, signal, order);
  }

  command(
    id: string,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport> {
    return this.call('POST', id, signal, command);
  }

  async end(id: string, signal: AbortSignal): Promise<void> {
    await this.call('DELETE', id, signal);
  }

  private call<Reply>(
    method: 'GET' | 'PUT' | 'POST' | 'DELETE',
    id: string,
    signal: AbortSignal,
    json?: object,
  ): Promise<Reply> {
    const path = `/faults/${encodeURIComponent(id)}`;
    return this.http.json(path, { method, json, signal }) as Promise<Reply>;
  }
}
