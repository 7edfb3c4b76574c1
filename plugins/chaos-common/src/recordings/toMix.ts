import {
  MAX_REQUESTS,
  requestSchema,
  WorkloadRequest,
} from '../experiments/requests';
import { cleanJson, cleanQuery, hasTokenInPath } from './credentials';
import { Recorded } from './Recorded';

const NO_HOST = 'recording.invalid';
const HEAVIEST = 100;
const ASSET =
  /\.(m?js|css|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|[ot]tf|eot|mp[34]|webm|wasm|webmanifest)$|^\/robots\.txt$/i;
const ASSET_TYPE = /^(image|font|audio|video)\/|css|javascript/;
const CHECK =
  /^(\/(api|v\d+|-|q|_))*\/(_?health[a-z_-]*|ready|readyz|readiness|livez|liveness|ping|metrics)\/?$|^\/actuator\b/i;
/** Sent again, these would end the load's own session, or try a password. */
const SIGN_IN =
  /\/((log|sign)[-_]?(in|on|out|off)|oauth2?|sso|saml|openid-connect)(\/|\.|$)/i;
const ID =
  /\/(\d+|[\da-f]{16,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\/|$)/gi;

export interface MixOptions {
  /** The receiver of every request. */
  service: string;
  /** Without it, the host with the most usable requests. */
  host?: string;
  allowWrites?: boolean;
  headerSet?: string;
}

export interface RecordedMix {
  /** The most frequent first. */
  requests: WorkloadRequest[];
  /** Those with usable requests, the busiest first. */
  hosts: string[];
  /** What was left out or changed. They quote nothing but hosts. */
  notes: string[];
}

interface Usable {
  host: string;
  request: Pick<WorkloadRequest, 'method' | 'path' | 'body' | 'headers'>;
  wasCleaned: boolean;
}

/** Undefined for a kind of body in which credentials cannot be found. */
function cleanBody({
  type,
  text,
}: NonNullable<Recorded['body']>):
  | Pick<WorkloadRequest, 'body' | 'headers'>
  | undefined {
  if (type.includes('x-www-form-urlencoded'))
    return {
      body: cleanQuery(text),
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    };
  try {
    return { body: cleanJson(text) };
  } catch {
    return undefined;
  }
}

/** The request without its credentials, or why it is left out. */
function toUsable(
  recorded: Recorded | undefined,
  { allowWrites }: MixOptions,
): Usable | string {
  if (!recorded) return 'unreadable';
  const { target, status = 200, body, replyType = '' } = recorded;
  const method = recorded.method
    .trim()
    .toUpperCase() as WorkloadRequest['method'];
  let url: URL;
  try {
    url = new URL(
      target.startsWith('/') ? `http://${NO_HOST}${target}` : target,
    );
  } catch {
    return 'unreadable';
  }
  const page = url.pathname.replace(/;[^/]*/g, '').replace(/^\/+/, '/');
  const isRead = method === 'GET' || method === 'HEAD';
  if (
    !/^https?:$/.test(url.protocol) ||
    !(isRead || /^(POST|PUT|PATCH|DELETE)$/.test(method))
  )
    return 'of another protocol or method';
  if (isRead && (ASSET.test(page) || ASSET_TYPE.test(replyType)))
    return 'for static files';
  if (isRead && CHECK.test(page)) return 'for health checks';
  if (status < 200 || status >= 400) return 'that failed';
  if (SIGN_IN.test(page)) return 'for signing in or out';
  if (!isRead && !allowWrites) return 'that write';
  if (
    page.length > 2000 ||
    target.length > 10_000 ||
    (body?.text.length ?? 0) > 10_000
  )
    return 'that are too long';
  if (hasTokenInPath(page)) return 'with a token in the path';
  const cleaned = body && cleanBody(body);
  if (body && !cleaned) return 'whose body is neither JSON nor a form';
  const query = cleanQuery(url.search.slice(1));
  const path = `${page}${query && `?${query}`}`.replaceAll('\\', '%5C');
  if (path.length > 2000 || (cleaned?.body?.length ?? 0) > 8192)
    return 'that are too long';
  return {
    host: url.host === NO_HOST ? recorded.host?.toLowerCase() ?? '' : url.host,
    request: { method, path, ...cleaned },
    wasCleaned:
      !!recorded.hadCredentials ||
      query !== url.search.slice(1) ||
      cleaned?.body !== body?.text,
  };
}

/** The largest group first, and among equals the earliest. */
function groupsOf<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** One request for each route, weighted by how often the route was asked for. Throws if none is left. */
export function toMix(
  recording: (Recorded | undefined)[],
  options: MixOptions,
): RecordedMix {
  const { service, headerSet } = options;
  const results = recording.map(recorded => toUsable(recorded, options));
  const usable = results.filter(result => typeof result !== 'string');
  const reasons = results.filter(result => typeof result === 'string');
  const hosts = groupsOf(usable, each => each.host)
    .map(([each]) => each.host)
    .filter(Boolean);
  const host = options.host?.toLowerCase() ?? hosts[0];
  if (options.host && !hosts.includes(host))
    throw new Error(
      `It has no usable request to ${host}. Its hosts are: ${
        hosts.slice(0, 10).join(', ') || 'not recorded'
      }.`,
    );
  const own = usable.filter(each => !each.host || each.host === host);
  const routes = groupsOf(
    own.map(each => each.request),
    ({ method, path }) =>
      `${method} ${path.split('?')[0].replace(ID, '/{id}')}`,
  );
  const kept = routes.slice(0, MAX_REQUESTS);
  const leftOut = [
    ...groupsOf(reasons, String).map(same => [same.length, same[0]]),
    [usable.length - own.length, `to other hosts than ${host}`],
    [
      own.length - kept.flat().length,
      `beyond the ${MAX_REQUESTS} busiest routes`,
    ],
  ]
    .filter(([count]) => count)
    .map(parts => parts.join(' '))
    .join(', ');
  if (kept.length === 0)
    throw new Error(`None of its requests can be used: ${leftOut}.`);

  const requests = kept.map(same =>
    requestSchema.parse({
      service,
      ...groupsOf(same, ({ path, body }) => `${path} ${body}`)[0][0],
      weight: Number(
        ((HEAVIEST * same.length) / kept[0].length).toPrecision(3),
      ),
      ...(headerSet && { headerSet }),
    }),
  );
  const cleaned = own.filter(each => each.wasCleaned).length;
  const notes = [
    `The mix stands for ${kept.flat().length} of ${
      recording.length
    } recorded requests.`,
    leftOut && `Left out: ${leftOut}.`,
    cleaned > 0 &&
      `Credentials were dropped from ${cleaned}.${
        headerSet ? '' : ' If they need a sign-in, name a header set.'
      }`,
    requests.some(
      ({ method, body }) => method.startsWith('P') && body === undefined,
    ) &&
      'Some writes were recorded without a body. Add one where the service needs it.',
  ];
  return {
    requests,
    hosts,
    notes: notes.filter((note): note is string => !!note),
  };
}
