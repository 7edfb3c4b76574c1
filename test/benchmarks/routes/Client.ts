import {
  requestOf,
  RouteArguments,
  RouteName,
  RouteReply,
} from '@faultline/plugin-chaos-common';

export class Client {
  constructor(private readonly url: string) {}

  send<Name extends RouteName>(
    name: Name,
    args: RouteArguments<Name>,
    file?: Blob,
  ): Promise<Response> {
    const { method, path, json, headers } = requestOf(name, args);
    return fetch(this.url + path, {
      method,
      headers: {
        ...headers,
        'content-type': `application/${file ? 'octet-stream' : 'json'}`,
        // A backend that has stalled for seconds drops the connections that were idle before.
        connection: 'close',
      },
      body: file ?? JSON.stringify(json),
    });
  }

  /** Throws unless it succeeds. */
  async call<Name extends RouteName>(
    name: Name,
    ...args: RouteArguments<Name>
  ): Promise<RouteReply<Name>> {
    const reply = await this.send(name, args);
    if (!reply.ok)
      throw new Error(`${name}: ${(await reply.json()).error.message}`);
    return reply.json();
  }
}
