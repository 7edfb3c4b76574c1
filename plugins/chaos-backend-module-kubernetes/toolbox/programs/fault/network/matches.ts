// Pieces of nftables rules. Text reaches a rule only as a checked address or as hexadecimal bytes.
import { isIP } from 'node:net';
import {
  Destination,
  InboundScope,
} from '../../../../src/runners/api/protocol';

const MAX_MATCH_BYTES = 16;
const TCP_HEADER_BYTES = [20, 32]; // without and with timestamps
const DNS_QUESTION_OFFSET = 20;

export function address(side: 'saddr' | 'daddr', host: string): string {
  const version = isIP(host);
  if (!version || host.includes('%'))
    throw new Error(`"${host}" is not an IP address.`);
  return `${version === 6 ? 'ip6' : 'ip'} ${side} ${host}`;
}

export function oneOf(ports: number[]): string {
  return `{ ${ports.map(Number).join(', ')} }`;
}

export const TCP_OR_UDP = 'meta l4proto { tcp, udp }';

export function towards(
  { host, port }: Destination,
  protocols = TCP_OR_UDP,
): string {
  return `${address('daddr', host)} ${protocols} th dport ${Number(port)}`;
}

export function backFrom(
  { host, port }: Destination,
  protocols = TCP_OR_UDP,
): string {
  return `${address('saddr', host)} ${protocols} th sport ${Number(port)}`;
}

function bytesAt(offset: number, bytes: Buffer): string {
  const matches: string[] = [];
  for (let at = 0; at < bytes.length; at += MAX_MATCH_BYTES) {
    const part = bytes.subarray(at, at + MAX_MATCH_BYTES);
    matches.push(
      `@th,${(offset + at) * 8},${part.length * 8} 0x${part.toString('hex')}`,
    );
  }
  return matches.join(' ');
}

export function lookUpOf(name: string): string {
  // The empty label that ends a whole name is the one that a trailing dot leaves open.
  const labels = name.endsWith('.')
    ? name.slice(0, -1).split('.')
    : [...name.split('.'), ''];
  const question = Buffer.concat(
    labels.flatMap(label => [Buffer.of(label.length), Buffer.from(label)]),
  );
  return `udp dport 53 ${bytesAt(DNS_QUESTION_OFFSET, question)}`;
}

export function scrapes({ metricsPath }: InboundScope): string[] {
  return TCP_HEADER_BYTES.map(
    offset =>
      `meta l4proto tcp ${bytesAt(offset, Buffer.from(`GET ${metricsPath}`))}`,
  );
}

/** The inbound packets that no fault is meant for: the pod's own, and the kubelet's. */
export function ownAndProbes(
  { probePorts }: InboundScope,
  nodeAddresses: string[],
): string[] {
  const probes = probePorts.length > 0 ? nodeAddresses : [];
  return [
    'iif lo',
    ...probes.map(
      node => `${address('saddr', node)} tcp dport ${oneOf(probePorts)}`,
    ),
  ];
}
