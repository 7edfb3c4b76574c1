import {
  DiscoveryApi,
  FetchApi,
  IdentityApi,
} from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  requestOf,
  RouteArguments,
  RouteName,
  ROUTES,
} from '@faultline/plugin-chaos-common';
import { ChaosApi, RouteCalls, Upload } from './ChaosApi';
import { putFile } from './putFile';

const TIMEOUT_MS = 60_000;
const LONGER_TIMEOUTS_MS: Partial<Record<RouteName, number>> = {
  // It answers once every source has been read.
  refreshSources: 600_000,
  // A model has three attempts.
  propose: 360_000,
};

// The methods that the constructor adds.
export interface ChaosClient extends RouteCalls {}

export class ChaosClient implements ChaosApi {
  constructor(
    private readonly apis: {
      discoveryApi: DiscoveryApi;
      fetchApi: FetchApi;
      identityApi: IdentityApi;
    },
  ) {
    for (const name of Object.keys(ROUTES) as RouteName[])
      if (name !== 'upload')
        Object.assign(this, {
          [name]: (...args: RouteArguments<RouteName>) => this.call(name, args),
        });
  }

  async upload(upload: Upload): Promise<void> {
    const { path } = requestOf('upload', [
      upload.kind,
      upload.file.name,
      upload.hints,
    ]);
    const { token } = await this.apis.identityApi.getCredentials();
    const response = await putFile(await this.urlOf(path), token, upload);
    if (!response.ok) throw await ResponseError.fromResponse(response);
  }

  private async call<Name extends RouteName>(
    name: Name,
    args: RouteArguments<Name>,
  ): Promise<unknown> {
    const { method, path, json, headers } = requestOf(name, args);
    if (json) headers['Content-Type'] = 'application/json';
    const response = await this.apis.fetchApi.fetch(await this.urlOf(path), {
      method,
      headers,
      body: JSON.stringify(json),
      signal: AbortSignal.timeout(LONGER_TIMEOUTS_MS[name] ?? TIMEOUT_MS),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    const { reply } = ROUTES[name];
    if (reply === 'text/csv') return response.blob();
    if (reply === 'text/markdown') return response.text();
    return reply && response.json();
  }

  private async urlOf(path: string): Promise<string> {
    return `${await this.apis.discoveryApi.getBaseUrl('chaos')}${path}`;
  }
}
