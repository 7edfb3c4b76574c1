import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment } from '@faultline/plugin-chaos-node';
import { configError, readPositiveNumber, readStringMap } from '../http';

function checkPath(config: Config, key: string, path: string): string {
  if (!/^\/(?!\/)[!-[\]-~]*$/.test(path))
    throw configError(
      config,
      key,
      'must start with one slash, and be URL-encoded',
    );
  return path;
}

/** A path that every service of an environment serves, such as its metrics or its health. */
export class Endpoint {
  readonly timeoutMs: number;
  private readonly path: string;
  private readonly paths: Map<string, string>;
  private readonly port?: number;

  constructor(
    private readonly environment: Environment,
    config: Config,
    defaults: { path: string; timeoutSeconds: number },
  ) {
    const path = config.getOptionalString('path') ?? defaults.path;
    this.path = checkPath(config, 'path', path);
    this.paths = new Map(Object.entries(readStringMap(config, 'paths')));
    this.paths.forEach((own, id) => checkPath(config, `paths.${id}`, own));
    this.port = readPositiveNumber(config, 'port');
    const timeoutSeconds = readPositiveNumber(config, 'timeoutSeconds');
    this.timeoutMs = Math.ceil(
      (timeoutSeconds ?? defaults.timeoutSeconds) * 1000,
    );
  }

  /** Gives the body of a successful reply. Otherwise it throws a sentence that names the cause. */
  async get(
    deployment: Deployment,
    { replica, signal }: { replica?: string; signal?: AbortSignal } = {},
  ): Promise<string> {
    const path = this.paths.get(deployment.service) ?? this.path;
    const what = `${path.split('?')[0]} of ${replica ?? deployment.service}`;
    const timeout = AbortSignal.timeout(this.timeoutMs);
    const { status, body } = await this.environment
      .get(
        { deployment, replica, path, port: this.port },
        signal ? AbortSignal.any([signal, timeout]) : timeout,
      )
      .catch(error => {
        throw new Error(
          timeout.aborted
            ? `${what} did not answer within ${this.timeoutMs / 1000} s.`
            : `${what} cannot be read: ${error.message.replace(/\.$/, '')}.`,
        );
      });
    if (status >= 300) throw new Error(`${what} answered HTTP ${status}.`);
    return body;
  }
}
