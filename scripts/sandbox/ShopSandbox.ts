import {
  bundleShop,
  renderSandbox,
  ShopOptions,
} from '@faultline/example-shop';
import {
  localUrl,
  serveControlApi,
  Supervisor,
} from '@faultline/plugin-chaos-backend-module-sandbox/supervisor';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface ShopSandboxOptions extends Partial<ShopOptions> {
  /** The control API's port. The frontend and the assistant take the next two. Free ones by default. */
  port?: number;
  /** For the control API and the agent's hook. Random by default. */
  token?: string;
}

export interface SandboxAddresses {
  /** The shop's frontend. */
  url: string;
  /** Every service, by name. */
  urls: Record<string, string>;
  /** Holds `<service>.log` for as long as the sandbox runs. */
  logFolder: string;
  /** A complete entry of `chaos.environments`. */
  environmentConfig: {
    type: 'sandbox';
    url: string;
    token: string;
    signals: { type: 'metrics' };
    runners?: {
      hook: { endpoints: { service: string; url: string; token: string }[] };
    };
  };
}

/** The shop under a supervisor in this process. However the process ends, the shop ends with it. */
export class ShopSandbox {
  private readonly folder = mkdtempSync(join(tmpdir(), 'faultline-sandbox-'));
  private readonly script = join(this.folder, 'shop.cjs');
  private readonly supervisor = new Supervisor(this.folder);
  private readonly token: string;

  constructor(private readonly options: ShopSandboxOptions) {
    this.token = options.token ?? randomBytes(24).toString('hex');
    process.once('exit', () =>
      rmSync(this.folder, { recursive: true, force: true }),
    );
  }

  async start(): Promise<SandboxAddresses> {
    const { token, supervisor } = this;
    const { port, variant = 'weak' } = this.options;
    const control = await serveControlApi(supervisor, { token, port });
    writeFileSync(this.script, await bundleShop());
    await this.switchVariant(variant);
    const urls = Object.fromEntries(
      supervisor.status().services.map(s => [s.name, localUrl(s.port)]),
    );
    const hook = {
      service: 'assistant',
      url: `${urls.assistant}/chaos`,
      token,
    };
    return {
      url: urls.frontend,
      urls,
      logFolder: this.folder,
      environmentConfig: {
        type: 'sandbox',
        url: localUrl(control.port),
        token,
        signals: { type: 'metrics' },
        ...(urls.assistant && { runners: { hook: { endpoints: [hook] } } }),
      },
    };
  }

  async switchVariant(variant: string): Promise<void> {
    const { port } = this.options;
    await this.supervisor.apply(
      renderSandbox({
        ...this.options,
        variant,
        script: this.script,
        hookToken: this.token,
        ports: port ? { frontend: port + 1, assistant: port + 2 } : {},
      }),
    );
  }

  async exit(status: number): Promise<never> {
    await this.supervisor.close();
    return process.exit(status);
  }
}
