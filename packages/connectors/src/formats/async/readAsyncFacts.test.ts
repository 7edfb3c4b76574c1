import { describeWith, sharedPath } from '@faultline/test-support';
import { AsyncFacts } from './AsyncDependency';
import { pairAsyncFacts } from './pairAsyncFacts';
import { readAsyncFacts } from './readAsyncFacts';
import { readAsyncFiles } from './readAsyncFiles';

const flows = (...facts: AsyncFacts[]) =>
  pairAsyncFacts(facts)
    .dependencies.map(({ producer, consumer }) => `${producer} > ${consumer}`)
    .sort();
const read = (text: string, service?: string) =>
  readAsyncFacts([{ name: 'doc.yaml', text, service }]);

const V2 = `{asyncapi: 2.6.0, info: {title: orders}, channels: {'order/{id}': {subscribe: {}}}}`;
const V3 = `
asyncapi: 3.0.0
info: {title: mail}
channels: {placed: {address: 'order/{orderId}'}}
operations: {onOrder: {action: receive, channel: {$ref: '#/channels/placed'}}}`;

describe('readAsyncFacts', () => {
  it('joins AsyncAPI 2 and 3 and Kafka topics across documents', () => {
    const kafka = read(
      '{"topics": [{"name": "order/{}", "consumers": ["audit"]}]}',
    );
    expect(flows(read(V2), read(V3, 'mailer'), kafka)).toEqual([
      'orders > audit',
      'orders > mailer',
    ]);
  });

  it('reads async-deps.yaml, less self-edges and repeats', () => {
    const row = '{producer: a, consumer: b, channel: sqs, queue: q}';
    expect(
      pairAsyncFacts([
        read(`dependencies: [${row}, ${row}, {producer: a, consumer: a}]`),
      ]).dependencies,
    ).toEqual([{ producer: 'a', consumer: 'b', channel: 'sqs', topic: 'q' }]);
  });

  const use = (
    title: string,
    action: string,
    [address, bindings = {}, operation = {}]: any[],
  ) =>
    read(
      JSON.stringify({
        asyncapi: '3.0.0',
        info: { title },
        channels: { one: { address, bindings } },
        operations: {
          one: {
            action,
            channel: { $ref: '#/channels/one' },
            bindings: operation,
          },
        },
      }),
    );
  const on = (name: string, type = 'topic', vhost = '/') => ({
    amqp: { exchange: { name, type, vhost } },
  });

  it.each([
    [true, ['seat.sold'], ['seat.*']],
    [false, ['seat.sold.eu'], ['seat.*']],
    [true, ['seat'], ['seat.#']],
    [true, ['seat.sold.eu'], ['#.eu']],
    [true, ['seat.sold.eu'], ['seat.>']],
    [false, ['seat'], ['seat.>']],
    [true, ['hall/v1.2/heat'], ['$share/all/hall/+/heat']],
    [true, ['hall/{id}/heat'], ['hall/7/heat']],
    [false, ['hall/{id}/heat'], ['hall/+/light']],
    [false, ['{queue}'], ['seats']],
    [true, ['seat.sold', on('hall')], ['seat.sold']],
    [false, ['seat.sold', on('hall')], ['seat.sold', on('bar')]],
    [
      false,
      ['seat.sold', on('hall')],
      ['seat.sold', on('hall', 'topic', 'other')],
    ],
    [
      true,
      ['seat.sold', on('hall', 'fanout')],
      ['inbox', on('hall', 'fanout')],
    ],
    [false, ['seat.sold', on('hall')], ['inbox', on('hall')]],
    [
      true,
      ['seat.sold', on('hall')],
      ['inbox', on('hall'), { amqp: { cc: ['seat.*'] } }],
    ],
    [
      true,
      ['seat.sold', { nats: {} }],
      ['seat.sold', {}, { nats: { queue: 'workers' } }],
    ],
    [false, ['seat.sold', { kafka: {} }], ['seat.sold', on('hall')]],
  ])('routes as a broker does: %s from %j to %j', (arrives, sent, received) => {
    expect(
      flows(use('a', 'send', sent), use('b', 'receive', received)),
    ).toEqual(arrives ? ['a > b'] : []);
  });

  it("leaves out a bad entry, or a folder's bad document, and says so", () => {
    const facts = readAsyncFacts([
      {
        name: 'a.yaml',
        text: 'dependencies: [{producer: a, consumer: b}, {producer: c}]',
        optional: true,
      },
      { name: 'b.yaml', text: 'asyncapi: [', optional: true },
      { name: 'chart.yaml', text: 'image: {{ .Values', optional: true },
    ]);
    expect(flows(facts)).toEqual(['a > b']);
    expect(facts.warnings).toEqual([
      expect.stringContaining('b.yaml cannot be read'),
      expect.stringContaining('dependencies[1].consumer'),
    ]);
  });

  it('names the topics that give no edge', () => {
    expect(pairAsyncFacts([read(V2)]).warnings).toEqual([
      expect.stringContaining('order/{id}'),
    ]);
  });

  it.each([
    ['', 'none of the keys'],
    ['{"topics": [{"name": "a"', 'not valid YAML or JSON'],
    ['dependencies: [{producer: a}]', 'at dependencies[0].consumer'],
    [V2.replace('2.6.0', '1.2.0'), 'expected version 2 or 3'],
    [V3.replace('receive', 'listen'), 'operations.onOrder'],
    [V3.replace('#/channels', 'other.yaml#/channels'), 'leads nowhere'],
    [
      V3.replace(/address: '.*'/, () => "$ref: '#/channels/placed'"),
      'leads nowhere',
    ],
  ])('refuses %j with its cause', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});

describeWith({ shared: true }, 'the public async documents', () => {
  it.each(['v2', 'v3'])('give the flows of AsyncAPI %s', async version => {
    expect([
      ...new Set(
        flows(await readAsyncFiles([sharedPath('data/asyncapi', version)])),
      ),
    ]).toEqual([
      'Comments Service > Website Backend',
      'RPC Client Example > RPC Server Example',
      'RPC Server Example > RPC Client Example',
      'Website Backend > Comments Service',
      'Website Backend > Notifications Service',
      'Website Backend > Public API',
      'Website Backend > Website WebSocket Client',
      'Website WebSocket Client > Website Backend',
    ]);
  });

  it("read ChaosRank's reversed examples as it does on request, and otherwise warn", async () => {
    const folder = [sharedPath('data/ranking/examples/asyncapi-specs')];
    expect(flows(await readAsyncFiles(folder, { publish: 'sends' }))).toEqual([
      'basket-service > order-service',
      'order-service > inventory-service',
    ]);
    expect((await readAsyncFiles(folder)).warnings[0]).toContain(
      '--asyncapi-publish sends',
    );
  });
});
