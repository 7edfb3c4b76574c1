import { KIND, RemoteEndpoint, ServedRequest } from './Span';

/** The names that OpenTelemetry, past and present, OpenTracing and Zipkin give each attribute. */
const SPELLINGS = {
  kind: ['span.kind'],
  peerService: ['peer.service', 'service.peer.name'],
  host: ['server.address', 'net.peer.name', 'peer.hostname', 'http.host'],
  ip: [
    'network.peer.address',
    'net.peer.ip',
    'net.sock.peer.addr',
    'peer.ipv4',
  ],
  dbSystem: ['db.system', 'db.system.name', 'db.type'],
  dbName: ['db.namespace', 'db.name', 'db.instance'],
  statement: ['sql.query', 'db.statement', 'db.query.text'],
  broker: ['messaging.system'],
  topic: [
    'messaging.destination.name',
    'messaging.destination',
    'messaging.source.name',
    'message_bus.destination',
    'kafka.topic',
  ],
  method: ['http.request.method', 'http.method'],
  url: ['url.full', 'http.url'],
  target: ['http.target'],
  path: ['url.path', 'http.path'],
  query: ['url.query'],
  template: ['http.route'],
  status: ['http.response.status_code', 'http.status_code'],
};

export type SpanAttributes = { [name in keyof typeof SPELLINGS]?: string };

export const ATTRIBUTE_BY_KEY = new Map(
  Object.entries(SPELLINGS).flatMap(([name, keys]) =>
    keys.map(key => [key, name as keyof SpanAttributes] as const),
  ),
);

const KIND_BY_NAME = new Map<unknown, number>(
  Object.entries(KIND).flatMap(([name, kind]) => {
    const upper = name.toUpperCase();
    return [kind, String(kind), name, upper, `SPAN_KIND_${upper}`].map(
      spelling => [spelling, kind] as const,
    );
  }),
);

export function kindOf(spelling: unknown): number {
  return KIND_BY_NAME.get(spelling) ?? 0;
}

const URL_PARTS = /^(?:[a-z][\w+.-]*:\/\/(?:[^/?#]*@)?([^/?#]*))?([^#]*)/i;
const ADDRESS = /^(localhost|[\d.]*|.*[:/[].*)$/i;

const LOOPBACK = /^(localhost|127\..*|\[?::1\]?|0\.0\.0\.0|)$/i;
/** Their clients call every member of a cluster by its own address. */
const CLUSTERED =
  /^(kafka|cassandra|elasticsearch|opensearch|etcd|memcached)$/i;

function hostOf({ host, url }: SpanAttributes): string {
  const authority = host ?? (url && URL_PARTS.exec(url)![1]) ?? '';
  return authority.replace(/:\d+$/, '');
}

/** A database or a broker. Failing a name of its own, it has that of its kind, and an address. */
function serverOf(
  found: SpanAttributes,
  system: string | undefined,
  database?: string,
): Omit<RemoteEndpoint, 'type'> {
  const { peerService, ip = '' } = found;
  const host = hostOf(found);
  if (peerService && peerService !== system) return { name: peerService };
  if (!peerService && !ADDRESS.test(host))
    return { name: host, namedBy: 'host' };
  const address = host || ip;
  const isTelling = !LOOPBACK.test(address) && !CLUSTERED.test(system ?? '');
  return {
    name: peerService || database || system,
    namedBy: !peerService && database ? 'database' : undefined,
    address: isTelling ? address : undefined,
  };
}

export function peerOf(
  kind: number,
  found: SpanAttributes,
): RemoteEndpoint | undefined {
  if (kind < KIND.client) return undefined;
  const { peerService, broker, topic, dbSystem, dbName } = found;
  if (broker || kind !== KIND.client)
    return { ...serverOf(found, broker), type: 'queue', topic };
  if (dbSystem || dbName || found.statement) {
    // Redis numbers its databases.
    const database = /^\d*$/.test(dbName ?? '') ? undefined : dbName;
    return { ...serverOf(found, dbSystem, database), type: 'database' };
  }
  if (peerService) return { name: peerService, type: 'external' };
  const host = hostOf(found);
  // An address names no service, and would make one of every pod.
  return ADDRESS.test(host)
    ? undefined
    : { name: host, namedBy: 'host', type: 'external' };
}

/** Go's instrumentation leaves the query out of a server span, but a log line in it may give the whole URL. */
function withLoggedQuery(path: string, logged: () => unknown[]): string {
  for (const value of logged()) {
    const target = typeof value === 'string' && URL_PARTS.exec(value)![2];
    if (target && target.startsWith(`${path}?`) && !/\s/.test(target))
      return target;
  }
  return path;
}

/** `logged` gives the values in the span's events. */
export function requestOf(
  kind: number,
  found: SpanAttributes,
  logged: () => unknown[] = () => [],
): ServedRequest | undefined {
  const { method, path, query, url, template } = found;
  if (!method || kind > KIND.server) return undefined;
  const target =
    found.target ??
    (path && query ? `${path}?${query}` : undefined) ??
    (url && (URL_PARTS.exec(url)![2] || '/')) ??
    (path && withLoggedQuery(path, logged));
  if (!target?.startsWith('/')) return undefined;
  return { method, target, template, failed: Number(found.status) >= 400 };
}
