import { LABELS } from '@faultline/plugin-chaos-common';
import { importImage } from './images';
import { imageName, TOOLBOX_IMAGE } from './labSettings';
import { applyManifests, kubectl } from './programs';

export const HOTROD_PORTS = {
  frontend: 8080,
  customer: 8081,
  driver: 8082,
  route: 8083,
};

/** The lab's Jaeger is too old for OTLP, so this keeps the exporters' requests as they come, and serves them back. */
const SPAN_STORE = `
  const kept = [];
  http.createServer(async (request, response) => {
    if (request.method === 'GET') return response.end(Buffer.concat(kept).toString('base64'));
    kept.push(Buffer.concat(await request.toArray()));
    response.end();
  }).listen(4318);`;

const GET = `
  const reply = await fetch(process.argv[1], { signal: AbortSignal.timeout(5000) });
  if (!reply.ok) throw new Error(reply.status);
  console.log(await reply.text());`;

function workload(
  name: string,
  port: { name: string; port: number },
  container: object,
  owner: string,
): object[] {
  const labels = { 'backstage.io/kubernetes-id': name };
  const metadata = { name, labels: { ...labels, [LABELS.owner]: owner } };
  const own = {
    name,
    ports: [{ name: port.name, containerPort: port.port }],
    startupProbe: {
      tcpSocket: { port: port.port },
      periodSeconds: 1,
      failureThreshold: 60,
    },
    resources: {
      requests: { cpu: '20m' },
      limits: { cpu: '1', memory: '256Mi' },
    },
    ...container,
  };
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [port] },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [own] } },
      },
    },
  ];
}

function hotrodContainer(service: string): object {
  // A service listens on its own host name, so only the frontend is told the others'.
  const peers = ['customer', 'driver', 'route'].map(
    peer => `--${peer}-service-hostname=${peer}`,
  );
  return {
    image: imageName('hotrod'),
    command: [
      'hotrod',
      service,
      // The demonstration's planted bottleneck, which allows three requests a second.
      '--fix-disable-db-conn-mutex',
      ...(service === 'frontend' ? peers : []),
    ],
    env: [{ name: 'OTEL_EXPORTER_OTLP_ENDPOINT', value: 'http://spans:4318' }],
  };
}

/** Runs each of HotROD's services as a Deployment of its own, with the `hotrod` on the PATH. */
export async function deployHotrod(
  namespace: string,
  owner: string,
): Promise<void> {
  await importImage({
    name: 'hotrod',
    command: ['hotrod'],
    programs: ['hotrod'],
  });
  const spans = { image: TOOLBOX_IMAGE, command: ['node', '-e', SPAN_STORE] };
  await applyManifests(
    [
      ...workload('spans', { name: 'http', port: 4318 }, spans, owner),
      ...Object.entries(HOTROD_PORTS).flatMap(([service, port]) =>
        workload(
          service,
          { name: service === 'driver' ? 'grpc' : 'http', port },
          hotrodContainer(service),
          owner,
        ),
      ),
    ],
    namespace,
  );
  await kubectl(
    ...['wait', '--namespace', namespace, '--timeout=120s'],
    ...['--for=condition=Available', 'deployment', '--all'],
  );
}

/** A GET from inside the namespace, which does not go through Faultline. Throws unless it succeeds. */
export function getInside(namespace: string, url: string): Promise<string> {
  return kubectl(
    ...['exec', '--namespace', namespace, 'deployment/spans', '--'],
    ...['node', '--input-type=module', '-e', GET, url],
  );
}

/** Every span that HotROD has exported, as OTLP protobuf. */
export async function exportedSpans(namespace: string): Promise<Buffer> {
  return Buffer.from(
    await getInside(namespace, 'http://127.0.0.1:4318'),
    'base64',
  );
}
