/**
 * - `load`: what is asked of a service. A change in it is no failure.
 * - `latency`, `errors`, `success`: what its callers see, and what its dependencies can cause.
 * - `readiness`, `resource`: what only the service itself can cause.
 * - `activity`: anything else, such as bytes sent, which mostly follows its traffic.
 */
export type Role =
  | 'load'
  | 'latency'
  | 'errors'
  | 'success'
  | 'readiness'
  | 'resource'
  | 'activity';

/** The first that matches a word of the name decides. */
const WORDS: [Role, RegExp][] = [
  ['errors', /\b(err(or)?s?|fail\w*|5xx|exceptions?|timeouts?)\b/],
  ['success', /\b(success\w*|availability)\b/],
  ['readiness', /\b(ready|readiness|up)\b/],
  [
    'resource',
    /\b(cpu|mem\w*|rss|heap|disk\w*|sockets?|threads?|restarts?|throttl\w*)\b/,
  ],
  ['latency', /\b(lat(ency)?|duration|delay|response time|lag|p\d\d)\b/],
  ['load', /\b((work)?load|requests?|[rq]ps|throughput|offered|traffic)\b/],
];

export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ');
}

/** What a metric measures, by the words in its name. */
export function roleOf(name: string): Role {
  const words = wordsOf(name);
  return WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'activity';
}
