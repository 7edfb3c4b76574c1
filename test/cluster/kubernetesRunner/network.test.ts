import { waitFor } from '@faultline/test-support';
import {
  deleteScratchNamespace,
  describeOnLab,
  kubectl,
} from '../../support/lab';
import { Bench, soon, Subject } from './Bench';

const BRIEFLY = { timeoutMs: 1000 };
const LATENCY = { type: 'latency', latencyMs: 1500 };

describeOnLab("the Kubernetes runner's network faults", () => {
  let bench: Bench;
  let store: Subject;
  let headless: Subject;
  let bystander: Subject;
  let storePod: string;

  beforeAll(async () => {
    bench = await Bench.create();
    [store, headless, bystander] = await Promise.all([
      bench.deploy('store'),
      bench.deploy('shards', { kind: 'StatefulSet', headless: true }),
      bench.deploy('bystander'),
    ]);
    storePod = `http://${(await bench.pods(store))[0].status!.podIP}:8080`;
  });
  afterAll(() => deleteScratchNamespace(bench.namespace));

  /** Opens a connection to each, which the fault must then reach. */
  const open = (from: Subject, urls: string[]) =>
    Promise.all(urls.map(url => bench.whenHealthy(from, url)));
  const callAll = (from: Subject, urls: string[], options = {}) =>
    Promise.all(urls.map(url => bench.call(from, url, options)));
  const errorsOf = async (from: Subject, urls: string[]) =>
    (await callAll(from, urls, BRIEFLY)).map(call => call.error);

  // As under Cilium, which swaps a Service's address for a pod's before any rule sees it.
  it.concurrent(
    'covers a pod that the dependency gains, at its own address',
    async () => {
      const [subject, growing] = await Promise.all([
        bench.deploy('caller'),
        bench.deploy('growing'),
      ]);
      const [old] = await bench.pods(growing);
      await bench.drill(
        bench.request(subject, { type: 'partition' }, { dependency: growing }),
        async state => {
          await kubectl(
            'scale',
            '-n',
            bench.namespace,
            'deployment/growing',
            '--replicas=2',
          );
          const address = await waitFor(
            'the new pod',
            async () =>
              (
                await bench.pods(growing)
              ).find(pod => pod.metadata!.uid !== old.metadata!.uid)?.status!
                .podIP,
          );
          const url = `http://${address}:8080`;
          await open(bystander, [url]);
          await open(subject, [url]);
          await waitFor('the cut', async () => {
            await bench.runner.sustain!(state, soon());
            expect(await errorsOf(subject, [url])).toEqual(['timeout']);
            return true;
          });
          await open(bystander, [url]);
        },
      );
    },
  );

  it.concurrent(
    'partitions an edge at the Service, its endpoints and an open HTTP/2 connection, and no other',
    async () => {
      const subject = await bench.deploy('partition');
      const urls = ['http://store', storePod, 'http://store:9090'];
      await open(subject, urls);
      const proof = await bench.drill(
        bench.request(subject, { type: 'partition' }, { dependency: store }),
        async () => {
          expect(await errorsOf(subject, urls)).toEqual([
            'timeout',
            'timeout',
            'timeout',
          ]);
          await open(bystander, urls);
          await open(subject, ['http://shards:8080']);
        },
      );
      expect(proof).toMatchObject({
        status: 'active',
        affectedReplicas: [subject.deployment.replicas[0].name],
      });
      await open(subject, urls);

      await bench.drill(
        bench.request(subject, { type: 'partition' }, { dependency: headless }),
        async () => {
          expect(
            await errorsOf(subject, [
              'http://shards:8080',
              'http://shards-0.shards:8080',
            ]),
          ).toEqual(['timeout', 'timeout']);
          await open(subject, ['http://store']);
        },
      );
      await open(subject, ['http://shards:8080']);
    },
  );

  it.concurrent(
    'delays an edge, open connections included, without failing a call',
    async () => {
      const subject = await bench.deploy('latency');
      const urls = ['http://store', storePod, 'http://store:9090'];
      await open(subject, urls);
      await bench.drill(
        bench.request(subject, LATENCY, { dependency: store }),
        async () => {
          for (const call of await callAll(subject, urls)) {
            expect(call).toMatchObject({ status: 200, body: 'ok' });
            expect(call.ms).toBeGreaterThan(1450);
          }
          await open(bystander, urls);
          await open(subject, ['http://shards:8080']);
        },
      );
      expect((await callAll(subject, urls)).map(call => call.status)).toEqual([
        200, 200, 200,
      ]);
      await open(subject, urls);
    },
  );

  it.concurrent(
    'delays, holds and fails calls into a service, but not its probes or scrapes',
    async () => {
      const subject = await bench.deploy('inbound');
      const urls = ['http://inbound', 'http://inbound:9090'];
      const spared = async () => {
        await bench.whenHealthy(bystander, 'http://inbound/metrics');
        const probe = `/api/v1/namespaces/${bench.namespace}/pods/${subject.deployment.replicas[0].name}:8080/proxy/ready`;
        await waitFor(
          "the node's call",
          async () =>
            (
              await bench.admin.requestText(
                { path: probe },
                AbortSignal.timeout(1000),
              )
            ).status === 200,
        );
      };
      await open(bystander, urls);
      await bench.drill(bench.request(subject, LATENCY), async () => {
        for (const call of await callAll(bystander, urls)) {
          expect(call.status).toBe(200);
          expect(call.ms).toBeGreaterThan(1450);
        }
        await spared();
      });
      await open(bystander, urls);
      await bench.drill(
        bench.request(subject, { type: 'connection-timeout' }),
        async () => {
          expect(await errorsOf(bystander, urls)).toEqual([
            'timeout',
            'timeout',
          ]);
          await spared();
        },
      );
      await open(bystander, urls);
      await bench.drill(
        bench.request(subject, {
          type: 'http-error',
          percent: 100,
          status: 503,
        }),
        async () => {
          expect(
            (await callAll(bystander, urls)).map(call => call.status),
          ).toEqual([503, 200]);
          await spared();
        },
      );
      await open(bystander, urls);
    },
  );

  it.concurrent(
    'answers for an outside host with the text given, and fails the share asked for',
    async () => {
      const subject = await bench.deploy('errors');
      const outside = {
        service: {
          id: 'provider',
          annotations: { 'faultline/host': `store.${bench.namespace}:80` },
        },
      };
      const body = '{"error":"$(FAULTLINE_NODE_ADDRESS) $$ `id`; \'é\'"';
      const fault = {
        type: 'http-error',
        status: 429,
        percent: 50,
        body,
        retryAfterSeconds: 7,
      };
      await open(subject, ['http://store']);
      await bench.drill(
        bench.request(subject, fault, { dependency: outside }),
        async state => {
          const calls = await callAll(subject, Array(40).fill('http://store'));
          const failed = calls.filter(call => call.status === 429);
          expect(failed[0]).toMatchObject({ body, retryAfter: '7' });
          expect(failed.length).toBeLessThan(38);
          expect(calls.filter(call => call.body === 'ok')).toHaveLength(
            40 - failed.length,
          );
          await waitFor(
            'every error to be counted',
            async () =>
              (await bench.runner.observe(state, soon())).hits ===
              failed.length,
          );
        },
      );
      const after = await callAll(subject, Array(10).fill('http://store'));
      expect(after.map(call => call.status)).toEqual(Array(10).fill(200));
    },
  );

  it.concurrent(
    'lets an edge connect but never answer, and loses a share of its packets',
    async () => {
      const subject = await bench.deploy('timeout');
      const urls = ['http://store', 'http://store:9090'];
      await open(subject, urls);
      await bench.drill(
        bench.request(
          subject,
          { type: 'connection-timeout' },
          { dependency: store },
        ),
        async () => {
          expect(await errorsOf(subject, urls)).toEqual(['timeout', 'timeout']);
          expect(
            await bench.call(subject, 'http://store', {
              timeoutMs: 3000,
              fresh: true,
            }),
          ).toMatchObject({ connected: true, error: 'timeout' });
        },
      );
      await open(subject, urls);

      // A lost handshake is retried after a second.
      const outcomes = async () =>
        new Set(
          (
            await callAll(subject, Array(20).fill(storePod), {
              timeoutMs: 950,
              fresh: true,
            })
          ).map(call => call.error ?? call.status),
        );
      await bench.drill(
        bench.request(
          subject,
          { type: 'packet-loss', lossPercent: 50 },
          { dependency: store },
        ),
        async () => {
          await waitFor(
            'some calls to be lost and some not',
            async () => (await outcomes()).size === 2,
          );
        },
      );
      await waitFor(
        'no call to be lost',
        async () => !(await outcomes()).has('timeout'),
      );
    },
  );

  it.concurrent(
    "fails the look-ups of one dependency's name, or of every name",
    async () => {
      const subject = await bench.deploy('dns');
      await open(subject, ['http://store', 'http://shards:8080']);
      const failure = expect.stringMatching(/EAI_AGAIN|ENOTFOUND/);
      await bench.drill(
        bench.request(subject, { type: 'dns-failure' }, { dependency: store }),
        async () => {
          expect((await bench.call(subject, 'http://store')).error).toEqual(
            failure,
          );
          expect(
            (
              await callAll(subject, ['http://shards:8080', storePod], {
                fresh: true,
              })
            ).map(call => call.status),
          ).toEqual([200, 200]);
        },
      );
      await open(subject, ['http://store']);
      await bench.drill(
        bench.request(subject, { type: 'dns-failure' }),
        async () => {
          expect(
            (
              await callAll(subject, ['http://store', 'http://shards:8080'])
            ).map(call => call.error),
          ).toEqual([failure, failure]);
        },
      );
      await open(subject, ['http://store']);
    },
  );

  it.concurrent(
    'cuts a service off from all that it calls while it still answers, and loses calls into it',
    async () => {
      const subject = await bench.deploy('isolated');
      const urls = [storePod, 'http://store:9090'];
      await open(subject, urls);
      await bench.drill(
        bench.request(subject, { type: 'partition' }),
        async () => {
          expect(await errorsOf(subject, urls)).toEqual(['timeout', 'timeout']);
          await open(bystander, ['http://isolated']);
        },
      );
      await open(subject, urls);
      await bench.drill(
        bench.request(subject, { type: 'packet-loss', lossPercent: 100 }),
        async () => {
          expect(await errorsOf(bystander, ['http://isolated'])).toEqual([
            'timeout',
          ]);
          await open(subject, urls);
        },
      );
      await open(bystander, ['http://isolated']);
    },
  );

  it.concurrent(
    'makes a pod refuse its callers and its probes, until the fault ends',
    async () => {
      const subject = await bench.deploy('failed');
      const url = `http://${(await bench.pods(subject))[0].status!.podIP}:8080`;
      await open(bystander, [url]);
      await bench.drill(
        bench.request(subject, { type: 'pod-failure' }),
        async () => {
          // A keep-alive probe may already have found the open connection reset.
          expect((await bench.call(bystander, url)).error).toMatch(
            /ECONNRESET|ECONNREFUSED/,
          );
          expect((await bench.call(bystander, url)).error).toBe('ECONNREFUSED');
          await waitFor(
            'the pod to be unready',
            async () =>
              !(
                await bench.pods(subject)
              )[0].status!.containerStatuses![0].ready,
            { intervalMs: 500 },
          );
        },
      );
      await open(bystander, ['http://failed']);
    },
  );

  it.concurrent(
    "affects the named replica alone, and follows a headless Service's new pod",
    async () => {
      const [subject, moving] = await Promise.all([
        bench.deploy('twins', { replicas: 2 }),
        bench.deploy('moving', { kind: 'StatefulSet', headless: true }),
      ]);
      const twin = {
        ...subject,
        deployment: {
          ...subject.deployment,
          replicas: subject.deployment.replicas.slice(1),
        },
      };
      const url = 'http://moving:8080';
      const proof = await bench.drill(
        bench.request(subject, { type: 'partition' }, { dependency: moving }),
        async () => {
          await kubectl('delete', 'pod', 'moving-0', '-n', bench.namespace);
          const [{ status }] = await bench.pods(
            await bench.whenReady('moving'),
          );
          const newPod = `http://${status!.podIP}:8080`;
          await open(twin, [url, newPod]);
          await waitFor(
            'the new pod to be cut off',
            async () =>
              (await bench.call(subject, newPod, { timeoutMs: 3000 })).error ===
              'timeout',
          );
        },
      );
      expect(proof.affectedReplicas).toEqual([
        subject.deployment.replicas[0].name,
      ]);
      await open(subject, [url]);
    },
  );
});
