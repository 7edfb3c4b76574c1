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
