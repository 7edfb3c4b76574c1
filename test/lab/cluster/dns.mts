// dns.mts ADDRESS stands in for CoreDNS, which neither conda-forge nor Debian offers. It has the A
// records of Services, headless ones and their pods included, and answers from memory.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  KubernetesObject,
  V1EndpointSlice,
  V1Service,
} from '@kubernetes/client-node';

const [token] = readFileSync('pki/tokens.csv', 'utf8').split(',');
const services = new Map<string, V1Service>();
const slices = new Map<string, V1EndpointSlice>();
let records: Map<string, string[]> | undefined;

async function mirror<T extends KubernetesObject>(
  path: string,
  objects: Map<string, T>,
): Promise<void> {
  for (;;) {
    try {
      const url = `https://127.0.0.1:6443${path}?watch=1&resourceVersion=0&timeoutSeconds=31536000`;
      const [events] = await once(
        get(url, { headers: { authorization: `Bearer ${token}` } }),
        'response',
      );
      objects.clear(); // a new watch begins with everything that exists
      for await (const line of createInterface({ input: events })) {
        const { type, object } = JSON.parse(line);
        if (type === 'DELETED') objects.delete(object.metadata.uid);
        else if (type !== 'ERROR') objects.set(object.metadata.uid, object);
        records = undefined;
      }
    } catch (error) {
      console.error(error);
    }
    await sleep(1000);
  }
}

function buildRecords(): Map<string, string[]> {
  const built = new Map<string, string[]>();
  const add = (name: string, addresses: string[]) =>
    built.set(name, [...(built.get(name) ?? []), ...addresses]);
  for (const { metadata, spec } of services.values()) {
    const name = `${metadata?.name}.${metadata?.namespace}.svc.cluster.local`;
    if (spec?.clusterIP && spec.clusterIP !== 'None')
      add(name, [spec.clusterIP]);
    const endpoints = [...slices.values()]
      .filter(slice => slice.metadata?.namespace === metadata?.namespace)
      .filter(
        slice =>
          slice.metadata?.labels?.['kubernetes.io/service-name'] ===
          metadata?.name,
      )
      .flatMap(slice => slice.endpoints ?? [])
      .filter(endpoint => endpoint.conditions?.ready !== false);
    for (const { addresses, hostname } of endpoints) {
      if (spec?.clusterIP === 'None') add(name, addresses);
      if (hostname) add(`${hostname}.${name}`, addresses);
    }
  }
  return built;
}

const HEADER_BYTES = 12;
const TYPE_A = 1;
// A pointer to the question's name, type A, class IN, a TTL of 5 s, and four bytes of address.
const A_RECORD = [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 5, 0, 4];
const MAX_RECORDS = 20; // what fits a datagram of 512 bytes

function answer(query: Buffer): Buffer {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (; query[at]; at += query[at] + 1)
    labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
  records ??= buildRecords();
  const addresses = records.get(labels.join('.').toLowerCase());
  const answers =
    query.readUInt16BE(at + 1) === TYPE_A
      ? addresses?.slice(0, MAX_RECORDS) ?? []
      : [];
  const flags = addresses ? [0x85, 0x80] : [0x85, 0x83]; // authoritative; NXDOMAIN for an unknown name
  return Buffer.from([
    ...[query[0], query[1], ...flags, 0, 1, 0, answers.length, 0, 0, 0, 0],
    ...query.subarray(HEADER_BYTES, at + 5),
    ...answers.flatMap(address => [
      ...A_RECORD,
      ...address.split('.').map(Number),
    ]),
  ]);
}

const socket = createSocket('udp4');
socket.on('message', (query, peer) => {
  try {
    socket.send(answer(query), peer.port, peer.address);
  } catch (error) {
    console.error(error);
  }
});
socket.bind(53, process.argv[2]);
mirror('/api/v1/services', services);
mirror('/apis/discovery.k8s.io/v1/endpointslices', slices);
