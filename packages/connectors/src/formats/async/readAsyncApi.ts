import { InputError } from '@backstage/errors';
import { z } from 'zod';
import { checkShape } from '../../files/yaml';
import { TopicUse } from './AsyncDependency';
import { Located, References } from './References';

/** What `publish` means for the service in AsyncAPI 2. The specification says `receives`. */
export const PUBLISH_MEANINGS = ['receives', 'sends'] as const;
export type PublishMeaning = (typeof PUBLISH_MEANINGS)[number];

const members = z.record(z.string(), z.unknown()).nullish();
const documentSchema = z.object({
  asyncapi: z.coerce.string().regex(/^[23](\.|$)/, 'expected version 2 or 3'),
  info: z.object({ title: z.string().trim().min(1) }),
  channels: members,
  operations: members,
});

const RECEIVER_ID = /^(on|receive|consume|handle)([A-Z_-]|$)/;

interface Operation {
  sends: boolean;
  operation: Located;
  channel: Located;
  address: string;
}

const textOf = (value: unknown): string | undefined =>
  value && typeof value === 'string' ? value : undefined;

/** What AMQP's bindings add to a channel's address. */
function amqpRouting(bindings: any[]): Pick<TopicUse, 'exchange' | 'keys'> {
  const { exchange, queue, cc, bcc } = Object.assign({}, ...bindings);
  return {
    exchange: {
      name: textOf(exchange?.name),
      type: textOf(exchange?.type),
      vhost: textOf(exchange?.vhost ?? queue?.vhost),
    },
    keys: [cc, bcc, queue?.name].flat().flatMap(key => textOf(key) ?? []),
  };
}

/** The topic that a binding names, or else the channel's address. */
function topicOf(
  references: References,
  { operation, channel, address }: Operation,
): Omit<TopicUse, 'service' | 'sends'> {
  const bindings = [operation, channel].flatMap(owner =>
    references.members(references.get(owner, 'bindings')),
  );
  const amqp = bindings.filter(([protocol]) => protocol === 'amqp');
  const routing =
    amqp.length > 0 && amqpRouting(amqp.map(([, { value }]) => value));
  for (const [protocol, { value }] of bindings) {
    // NATS's queue is a group of subscribers, and no subject.
    const topic = [
      'topic',
      protocol === 'nats' ? 'subject' : 'queue',
      'subject',
      'channel',
    ]
      .map(key => textOf(value?.[key]))
      .find(Boolean);
    if (topic) return { topic, channel: protocol, ...routing };
  }
  return { topic: address, channel: bindings[0]?.[0], ...routing };
}

function version2Operations(
  references: References,
  root: Located,
  publish: PublishMeaning,
): Operation[] {
  return references
    .members(references.get(root, 'channels'))
    .flatMap(([address, channel]) =>
      ['publish', 'subscribe']
        .filter(verb => channel.value?.[verb] !== undefined)
        .map(verb => ({
          sends: (verb === 'publish') === (publish === 'sends'),
          operation: references.get(channel, verb),
          channel,
          address,
        })),
    );
}

function version3Operations(
  references: References,
  root: Located,
): Operation[] {
  return references
    .members(references.get(root, 'operations'))
    .flatMap(([id, operation]) => {
      const { action, channel: link, reply } = operation.value ?? {};
      if (!['send', 'receive'].includes(action) || !link) {
        throw new InputError(
          `${root.name} cannot be read at operations.${id}: it needs a channel, and the action send or receive.`,
        );
      }
      const use = (owner: Located, sends: boolean): Operation[] => {
        const channel = references.get(owner, 'channel');
        const address = channel.value?.address;
        // A null address is only known at run time.
        if (!channel.value || address === null) return [];
        const key = channel.pointer.split('/').at(-1)!;
        return [
          { sends, operation: owner, channel, address: String(address ?? key) },
        ];
      };
      return [
        ...use(operation, action === 'send'),
        ...(reply
          ? use(references.get(operation, 'reply'), action !== 'send')
          : []),
      ];
    });
}

/** The topics that an AsyncAPI 2 or 3 document's service sends to and receives from. */
export function readAsyncApi(
  root: Located,
  references: References,
  options: { service?: string; publish?: PublishMeaning },
): { uses: TopicUse[]; warnings: string[] } {
  const { asyncapi, info } = checkShape(root.name, documentSchema, root.value);
  const isVersion2 = asyncapi.startsWith('2');
  const operations = isVersion2
    ? version2Operations(references, root, options.publish ?? 'receives')
    : version3Operations(references, root);
  const protocols = new Set(
    Object.values<any>(root.value.servers ?? {}).flatMap(
      server => textOf(server?.protocol) ?? [],
    ),
  );
  const [protocol] = protocols;
  const uses = operations.map((operation): TopicUse => {
    const use = topicOf(references, operation);
    const channel = use.channel ?? protocol;
    return {
      ...use,
      service: options.service ?? info.title,
      sends: operation.sends,
      channel,
      broker: protocols.size > 1 ? undefined : protocol ?? channel,
    };
  });
  const reversedId = operations
    .map(({ sends, operation }) => sends && operation.value?.operationId)
    .find(id => RECEIVER_ID.test(id));
  const warnings =
    isVersion2 && !options.publish && reversedId
      ? [
          `${root.name}: in AsyncAPI 2, "subscribe" means that the service sends, but ${reversedId} sounds as if it receives. If the document is written the other way round, use --asyncapi-publish sends, or in the portal read it through an async source with asyncApiPublish: sends.`,
        ]
      : [];
  if (uses.length === 0)
    warnings.push(
      `${root.name} has no operation on a known channel, and gives no edge.`,
    );
  return { uses, warnings };
}
