import {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  Page,
  requestOf,
  RouteArguments,
  RouteName,
  RouteReply,
} from '@faultline/plugin-chaos-common';

const TIMEOUT_MS = 120_000;

/** Calls Faultline's JSON routes from another backend plugin. */
export class ChaosBackendClient {
  /** Without `onBehalfOf`, it calls as the plugin itself. */
  constructor(
    private readonly services: {
      auth: AuthService;
      discovery: DiscoveryService;
    },
    private readonly onBehalfOf?: BackstageCredentials,
  ) {}

  /** A refusal is thrown as a `ResponseError`, whose `cause` says why. */
  async call<Name extends RouteName>(
    name: Name,
    ...args: RouteArguments<Name>
  ): Promise<RouteReply<Name>> {
    const { auth, discovery } = this.services;
    const { method, path, json, headers } = requestOf(name, args);
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: this.onBehalfOf ?? (await auth.getOwnServiceCredentials()),
      targetPluginId: 'chaos',
    });
    const response = await fetch(
      `${await discovery.getBaseUrl('chaos')}${path}`,
      {
        method,
        headers: {
          ...headers,
          Authorization: `Bearer ${token}`,
          'Content-Type': 'application/json',
        },
        body: JSON.stringify(json),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      },
    );
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return (
      response.status === 204 ? undefined : await response.json()
    ) as RouteReply<Name>;
  }
}

/** The items of a route that answers in pages, one page at a time. */
export async function* readPages<Item>(
  read: (query: { after?: string }) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  let after: string | undefined;
  do {
    const { items, next } = await read({ after });
    yield* items;
    after = next;
  } while (after);
}
