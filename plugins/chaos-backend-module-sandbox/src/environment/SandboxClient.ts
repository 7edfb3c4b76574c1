import { Config } from '@backstage/config';
import { ProxyCommand, ProxyReport } from '@faultline/plugin-chaos-common';
import {
  FaultOrder,
  FaultState,
  LOOPBACK,
  SandboxStatus,
  SweepOrder,
} from '../protocol/api';
import { fetchText } from './fetchText';

/** Talks to a sandbox's supervisor. */
export class SandboxClient {
  static fromConfig(config: Config, section: string): SandboxClient {
    const text = config.getString('url');
    const url = URL.canParse(text) ? new URL(text) : undefined;
    if (
      url?.protocol !== 'http:' ||
      ![LOOPBACK, 'localhost'].includes(url.hostname)
    ) {
      throw new Error(
        `${section}.url must be like http://${LOOPBACK}:7010, since a sandbox runs on the backend's own machine.`,
      );
    }
    const token = config.getString('token');
    if (!/^[!-~]+$/.test(token))
      throw new Error(`${section}.token must be ASCII, with no spaces.`);
    return new SandboxClient(url.origin, token, section);
  }

  private constructor(
    readonly url: string,
    private readonly token: string,
    private readonly section: string,
  ) {}

  status(signal: AbortSignal): Promise<SandboxStatus> {
    return this.call('GET', '/services', signal);
  }

  listFaults(signal: AbortSignal): Promise<FaultState[]> {
    return this.call('GET', '/faults', signal);
  }

  getFault(id: string, signal: AbortSignal): Promise<FaultState> {
    return this.call('GET', `/faults/${encodeURIComponent(id)}`, signal);
  }

  async startFault(
    id: string,
    order: FaultOrder,
    signal: AbortSignal,
  ): Promise<void> {
    await this.call('PUT', `/faults/${encodeURIComponent(id)}`, signal, order);
  }

  async startSweep(
    id: string,
    order: SweepOrder,
    signal: AbortSignal,
  ): Promise<void> {
    await this.call('PUT', `/sweeps/${encodeURIComponent(id)}`, signal, order);
  }

  commandSweep(
    id: string,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport> {
    const path = `/sweeps/${encodeURIComponent(id)}`;
    return this.call('POST', path, signal, command);
  }

  async endFault(id: string, signal: AbortSignal): Promise<void> {
    await this.call('DELETE', `/faults/${encodeURIComponent(id)}`, signal);
  }

  private async call<T>(
    method: string,
    path: string,
    signal: AbortSignal,
    payload?: object,
  ): Promise<T> {
    const { status, body } = await fetchText(this.url + path, signal, {
      method,
      headers: { authorization: `Bearer ${this.token}` },
      body: payload && JSON.stringify(payload),
    }).catch(error => {
      signal.throwIfAborted();
      throw new Error(
        `${error.message} Start the sandbox, or correct ${this.section}.url.`,
      );
    });
    if (status === 401)
      throw new Error(
        `The sandbox refused the token. Correct ${this.section}.token.`,
      );
    let reply;
    try {
      reply = JSON.parse(body);
    } catch {
      throw new Error(
        `${this.url} is not a sandbox. Correct ${this.section}.url.`,
      );
    }
    if (status !== 200)
      throw new Error(`The sandbox answered ${status}: ${reply?.error}`);
    return reply;
  }
}
