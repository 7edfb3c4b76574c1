import { Config } from '@backstage/config';
import { InputError } from '@backstage/errors';
import {
  ScmIntegrations,
  SingleInstanceGithubCredentialsProvider,
} from '@backstage/integration';
import {
  HttpClient,
  HttpOptions,
  systemClock,
  within,
} from '@faultline/connectors';
import { GiteaRepository } from './GiteaRepository';
import { GithubRepository } from './GithubRepository';
import { GitlabRepository } from './GitlabRepository';
import { Address, HostType, parseAddress } from './parseAddress';
import { Repository } from './Repository';

const TIMEOUT_SECONDS = 20;
const TYPES = {
  github: { service: 'GitHub', Client: GithubRepository },
  gitlab: { service: 'GitLab', Client: GitlabRepository },
  gitea: { service: 'Gitea', Client: GiteaRepository },
};

interface Host {
  type: HostType;
  host: string;
  baseUrl: string;
  apiUrl: string;
  credentials(
    repositoryUrl: string,
  ): Promise<Pick<HttpOptions, 'token' | 'basicAuth'>>;
}

/** Only those with credentials, which leaves out the github.com and gitlab.com that Backstage always adds. */
function* writableHosts(config: Config): Generator<Host> {
  const { github, gitlab, gitea } = ScmIntegrations.fromConfig(config);
  for (const { config: own } of github.list()) {
    const { host, apiBaseUrl: apiUrl = `https://${host}/api/v3` } = own;
    if (!own.token && !own.apps?.length) continue;
    const provider = SingleInstanceGithubCredentialsProvider.create({
      ...own,
      apiBaseUrl: apiUrl,
    });
    yield {
      type: 'github',
      host,
      baseUrl: `${new URL(apiUrl).protocol}//${host}`,
      apiUrl,
      async credentials(url) {
        const { token } = await within(
          systemClock,
          TIMEOUT_SECONDS * 1000,
          () => provider.getCredentials({ url }),
        ).catch(error => {
          // A reply's own words could hold the app's token.
          throw new Error(
            `The GitHub App got no token for ${url} (${
              error.status ? `HTTP ${error.status}` : error.message
            }). Check its settings in integrations.github, and where it is installed.`,
          );
        });
        if (token) return { token };
        throw new Error(
          `No GitHub App of integrations.github is installed for ${url}. Install it there.`,
        );
      },
    };
  }
  for (const { config: own } of gitlab.list())
    if (own.token)
      yield {
        type: 'gitlab',
        host: own.host,
        baseUrl: own.baseUrl,
        apiUrl: own.apiBaseUrl,
        credentials: async () => ({ token: own.token }),
      };
  for (const { config: own } of gitea.list()) {
    const { host, baseUrl = `https://${host}`, username, password } = own;
    if (password)
      yield {
        type: 'gitea',
        host,
        baseUrl,
        apiUrl: `${baseUrl}/api/v1`,
        credentials: async () =>
          username
            ? { basicAuth: { username, password } }
            : { token: password },
      };
  }
}

/** The hosts of Backstage's integrations. An address only picks one: calls go where the configuration says. */
export class Hosts {
  readonly #hosts: Host[];

  constructor(config: Config) {
    this.#hosts = [...writableHosts(config)];
  }

  /** Throws, with the reason, unless it is a place in a repository on one of them. */
  address(text: string): Address {
    return this.locate(text).address;
  }

  /** `url` is an address's. */
  async connect(url: string, signal: AbortSignal): Promise<Repository> {
    const { host, address } = this.locate(url, true);
    const { service, Client } = TYPES[host.type];
    const client = new HttpClient({
      service,
      url: host.apiUrl,
      timeoutSeconds: TIMEOUT_SECONDS,
      ...(await host.credentials(address.url)),
    });
    const setting = `integrations.${host.type}`;
    return new Client({ ...address, setting, client, signal });
  }

  private locate(
    text: string,
    isRepository = false,
  ): { host: Host; address: Address } {
    const url = URL.parse(text);
    if (!url || !/^https?:$/.test(url.protocol))
      throw new InputError(
        'Its address is not that of a repository. Give it as a browser shows it, starting with https://.',
      );
    const host = this.#hosts.find(each => each.host === url.host);
    if (!host)
      throw new InputError(
        `Backstage has no credentials for ${url.host}. An administrator can add them under integrations.github, integrations.gitlab or integrations.gitea.`,
      );
    const address = parseAddress(host.type, host.baseUrl, url, isRepository);
    if (!address)
      throw new InputError(
        `${url.origin}${url.pathname} is not the address of a repository, or of a folder on one of its branches.`,
      );
    return { host, address };
  }
}
