type Client = typeof import('@kubernetes/client-node');

let client: Promise<Client> | undefined;

/** The client is an ES module. It is imported once, since Jest refuses an import between concurrent tests. */
export function loadClient(): Promise<Client> {
  client ??= import('@kubernetes/client-node');
  return client;
}
