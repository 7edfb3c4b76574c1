import {
  Destination,
  EdgeScope,
  InboundScope,
  NetworkFault,
} from '../../../../src/runners/api/protocol';
import { HIT, Rule } from './Firewall';
import {
  backFrom,
  lookUpOf,
  oneOf,
  ownAndProbes,
  scrapes,
  TCP_OR_UDP,
  towards,
} from './matches';

// No rule here asks connection tracking, so connections that are already open are treated like new ones.

/** Handshakes pass, but the packet that completes a request never does. */
const HOLD = `tcp flags & psh == psh ${HIT} drop`;

function protocolsOf({ type }: NetworkFault): string {
  return type === 'connection-timeout' ? 'meta l4proto tcp' : TCP_OR_UDP;
}

function lose(percent: number): string {
  const chance =
    percent < 100 ? `numgen random mod 100 < ${Number(percent)} ` : '';
  return `${chance}${HIT} drop`;
}

export function edgeDropRules(
  fault: NetworkFault,
  destination: Destination,
): Rule[] {
  // TCP takes a drop on the way out for a full queue, not for a loss, so replies are lost instead.
  if (fault.type === 'packet-loss')
    return [
      ['arriving', `${backFrom(destination)} ${lose(fault.lossPercent)}`],
    ];
  const action = fault.type === 'partition' ? `${HIT} drop` : HOLD;
  return [
    ['leaving', `${towards(destination, protocolsOf(fault))} ${action}`],
    ['arriving', `${backFrom(destination, protocolsOf(fault))} ${action}`],
  ];
}

export function inboundDropRules(
  fault: NetworkFault,
  scope: InboundScope,
  nodeAddresses: string[],
): Rule[] {
  const action = fault.type === 'packet-loss' ? lose(fault.lossPercent) : HOLD;
  return [
    ...[...ownAndProbes(scope, nodeAddresses), ...scrapes(scope)].map(
      (match): Rule => ['arriving', `${match} accept`],
    ),
    [
      'arriving',
      `${protocolsOf(fault)} th dport ${oneOf(scope.ports)} ${action}`,
    ],
  ];
}

/** Cuts off all that the pod calls. It still answers on the ports on which it listens. */
export function isolationRules(listening: number[]): Rule[] {
  const except = (side: string): string =>
    listening.length > 0 ? `th ${side} != ${oneOf(listening)} ` : '';
  return [
    ['leaving', `oif != lo ${TCP_OR_UDP} ${except('sport')}${HIT} drop`],
    ['arriving', `iif != lo ${TCP_OR_UDP} ${except('dport')}${HIT} drop`],
  ];
}

/** As if the pod's processes were dead: callers and probes are refused, and it calls nobody. */
export function podFailureRules(): Rule[] {
  return [
    ['delivered', `iif != lo meta l4proto tcp ${HIT} reject with tcp reset`],
    ['delivered', `iif != lo meta l4proto udp ${HIT} reject`],
    ['leaving', 'tcp flags & rst == rst accept'],
    ['leaving', `oif != lo ${TCP_OR_UDP} ${HIT} drop`],
  ];
}

export function dnsRules(edge?: EdgeScope): Rule[] {
  if (edge)
    return edge.names.map(name => [
      'leaving',
      `${lookUpOf(name)} ${HIT} reject`,
    ]);
  return [
    ['leaving', `udp dport 53 ${HIT} reject`],
    ['leaving', `tcp dport 53 ${HIT} reject with tcp reset`],
  ];
}
