import { TopicUse } from './AsyncDependency';

/** No bridge joins two of these, as one may join MQTT to AMQP or SNS to SQS. */
const SEPARATE_BROKERS = /^(kafka|amqp|nats|googlepubsub|pulsar|redis)/;
/** Such a key is only known at run time. */
const ONLY_PARAMETERS = /^(\{\}|[./])*$/;
const ONE_WORD = ['*', '+', '{}'];
const ANY_WORDS = ['#', '>'];

/** What a use sends under, or listens to. Parameters match whatever they are called. */
export function keysOf({ topic, keys = [] }: TopicUse): string[] {
  return [topic, ...keys].map(key =>
    key.replace(/^\$share\/[^/]+\//, '').replace(/\{[^}]*\}/g, '{}'),
  );
}

function wordsOf(key: string, like = key): string[] {
  return key.split(like.includes('/') ? '/' : '.');
}

export function isPattern(key: string): boolean {
  return wordsOf(key).some(word => [...ONE_WORD, ...ANY_WORDS].includes(word));
}

/** By the wildcards of AMQP, MQTT and NATS. A parameter on either side may be any one word. */
export function covers(pattern: string, key: string): boolean {
  const words = wordsOf(key, pattern);
  if (ONLY_PARAMETERS.test(key) || ONLY_PARAMETERS.test(pattern)) return false;
  // How many of the key's words the pattern can have taken so far.
  let ends = [0];
  for (const part of wordsOf(pattern)) {
    if (ends.length === 0) return false;
    const least = ends[0] + Number(part === '>');
    ends = ANY_WORDS.includes(part)
      ? Array.from({ length: words.length + 1 - least }, (_, at) => least + at)
      : ends
          .filter(at => at < words.length)
          .filter(
            at => ONE_WORD.includes(part) || [part, '{}'].includes(words[at]),
          )
          .map(at => at + 1);
  }
  return ends.includes(words.length);
}

const differ = (a?: string, b?: string): boolean =>
  a !== undefined && b !== undefined && a !== b;

/** Whether the documents put two uses on different brokers, virtual hosts or exchanges. */
export function areApart(a: TopicUse, b: TopicUse): boolean {
  const [first, second] = [a, b].map(
    ({ broker = '' }) => SEPARATE_BROKERS.exec(broker)?.[0],
  );
  return (
    differ(first, second) ||
    differ(a.exchange?.name, b.exchange?.name) ||
    differ(a.exchange?.vhost, b.exchange?.vhost)
  );
}

/** The exchange, if it hands on a message whatever its key. */
export function keylessExchange({ exchange }: TopicUse): string | undefined {
  return ['fanout', 'headers'].includes(exchange?.type ?? '')
    ? exchange?.name
    : undefined;
}
