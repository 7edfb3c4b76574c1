import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment } from '@faultline/plugin-chaos-node';
import {
  configError,
  readPositiveNumber,
  readStringMap,
} from '../http/configError';
import { Clock, systemClock, within } from '../time/Clock';

function checkPath(config: Config, key: string, path: string): string {
  if (!/^\/(?!\/)[!-[\]-~]*$/.test(path))
    throw configError(
      config,
      key,
      'must start with one slash, and be URL-encoded',
    );
  return path;
}

/** The port of a service's page, where `port` or `ports` names one. */
export function readPorts(config: Config): (id: string) => number | undefined {
  const port = readPositiveNumber(config, 'port');
  const ports = new Map(
    Object.entries(readStringMap(config, 'ports')).map(([id, text]) => {
      if (!/^[1-9]\d{0,4}$/.test(text))
        throw configError(config, `ports.${id}`, 'must be a port number');
      return [id, Number(text)];
    }),
  );
  return id => ports.get(id) ?? port;
}

/** A reply that says that the service is there, and the page is not. */
export class NoSuchPage extends Error {
  constructor(message: string, readonly status: number) {
    super(message);
  }
}

/** A path that every service of an environment serves, such as its metrics or its health. */
export class Endpoint {
  readonly timeoutMs: number;
  private readonly usualPaths: string[];
  private readonly paths: Map<string, string>;
  private readonly portOf: (id: string) => number | undefined;

  constructor(
    private readonly environment: Environment,
    config: Config,
    defaults: { paths: string[]; timeoutSeconds: number },
    private readonly clock: Clock = systemClock,
  ) {
    const path = config.getOptionalString('path');
    this.usualPaths = path ? [checkPath(config, 'path', path)] : defaults.paths;
    this.paths = new Map(Object.entries(readStringMap(config, 'paths')));
    this.paths.forEach((own, id) => checkPath(config, `paths.${id}`, own));
    this.portOf = readPorts(config);
    const timeoutSeconds = readPositiveNumber(config, 'timeoutSeconds');
    this.timeoutMs = Math.ceil(
      (timeoutSeconds ?? defaults.timeoutSeconds) * 1000,
    );
  }

  /** Where a service may serve it, the likeliest first. */
  pathsOf(id: string): string[] {
    const own = this.paths.get(id);
    return own ? [own] : this.usualPaths;
  }

  /** Gives the body of a successful reply. Otherwise it throws a sentence that names the cause. */
  async get(
    deployment: Deployment,
    {
      replica,
      signal,
      path = this.pathsOf(deployment.service)[0],
    }: { replica?: string; signal?: AbortSignal; path?: string } = {},
  ): Promise<string> {
    const what = `${path.split('?')[0]} of ${replica ?? deployment.service}`;
    const port = this.portOf(deployment.service);
    const startedAt = this.clock.now();
    const { status, body } = await within(
      this.clock,
      this.timeoutMs,
      timeout =>
        this.environment.get({ deployment, replica, path, port }, timeout),
      signal,
    ).catch(error => {
      throw new Error(
        this.clock.now() - startedAt >= this.timeoutMs - 1
          ? `${what} did not answer within ${this.timeoutMs / 1000} s.`
          : `${what} cannot be read: ${error.message.replace(/\.$/, '')}.`,
      );
    });
    if (status < 300) return body;
    const message = `${what} answered HTTP ${status}.`;
    throw status < 500 ? new NoSuchPage(message, status) : new Error(message);
  }
}
