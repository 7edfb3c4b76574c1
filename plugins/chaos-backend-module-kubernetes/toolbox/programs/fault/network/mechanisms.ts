import {
  Destination,
  InboundScope,
  NetworkFault,
  PROXY_GROUP,
} from '../../../../src/runners/api/protocol';
import { edgeDropRules, inboundDropRules } from './dropRules';
import { FaultProxy } from './FaultProxy';
import { Firewall, HIT, Rule } from './Firewall';
import { address, oneOf, ownAndProbes, TCP_OR_UDP, towards } from './matches';
import { NETEM_CLASS } from './Netem';
import { closeConnectionsTo, closeInboundConnections } from './podNetwork';

/** A way to put a fault on calls into the pod, or on its calls to some addresses. */
export interface Mechanism {
  coverInbound(scope: InboundScope, nodeAddresses: string[]): Promise<void>;
  cover(destinations: Destination[]): Promise<void>;
}

export function dropping(firewall: Firewall, fault: NetworkFault): Mechanism {
  return {
    coverInbound: (scope, nodeAddresses) =>
      firewall.add(inboundDropRules(fault, scope, nodeAddresses)),
    cover: destinations =>
      firewall.add(
        destinations.flatMap(destination => edgeDropRules(fault, destination)),
      ),
  };
}

/** netem delays only what leaves the pod: its calls, or its replies. */
export function queueing(firewall: Firewall): Mechanism {
  const delay = (match: string): Rule => [
    'leaving',
    `oif != lo ${match} ${HIT} meta priority set "${NETEM_CLASS}"`,
  ];
  return {
    coverInbound: ({ ports, probePorts }, nodeAddresses) =>
      firewall.add([
        ...(probePorts.length > 0 ? nodeAddresses : []).map(
          (node): Rule => [
            'leaving',
            `${address('daddr', node)} tcp sport ${oneOf(probePorts)} accept`,
          ],
        ),
        delay(`${TCP_OR_UDP} th sport ${oneOf(ports)}`),
      ]),
    cover: destinations =>
      firewall.add(
        destinations.map(destination => delay(towards(destination))),
      ),
  };
}

const OPENING = 'tcp flags & (syn | ack) == syn';
const RESET = 'reject with tcp reset';

/** Sends the pod's calls to these addresses through proxies, on the ports that `listen` gives. */
export async function divert<To extends Destination>(
  firewall: Firewall,
  destinations: To[],
  listen: (destination: To) => Promise<number>,
  closeOpen: (destinations: Destination[]) => Promise<void>,
): Promise<void> {
  const calls = ({ host, port }: Destination): string =>
    `${address('daddr', host)} tcp dport ${Number(
      port,
    )} meta skgid != ${PROXY_GROUP}`;
  const redirects = destinations.map(
    async (destination): Promise<Rule> => [
      'divert_leaving',
      `${calls(destination)} ${OPENING} redirect to :${await listen(
        destination,
      )}`,
    ],
  );
  await firewall.add(await Promise.all(redirects));
  await closeOpen(destinations);
  await firewall.add(
    destinations.map(destination => ['sent', `${calls(destination)} ${RESET}`]),
  );
}

/**
 * Only a new connection can be redirected. Those that are open are closed, so that their callers
 * come back through the proxy; any that escapes is reset when it is next used.
 */
export function proxying(firewall: Firewall, proxy: FaultProxy): Mechanism {
  return {
    async coverInbound(scope, nodeAddresses) {
      const spare = (chain: Rule[0]): Rule[] =>
        ownAndProbes(scope, nodeAddresses).map(match => [
          chain,
          `${match} accept`,
        ]);
      const redirects = scope.ports.map(
        async (port): Promise<Rule> => [
          'divert_arriving',
          `tcp dport ${Number(
            port,
          )} ${OPENING} redirect to :${await proxy.listen({ port })}`,
        ],
      );
      await firewall.add([
        ...spare('divert_arriving'),
        ...(await Promise.all(redirects)),
      ]);
      await closeInboundConnections(
        scope,
        scope.probePorts.length > 0 ? nodeAddresses : [],
      );
      await firewall.add([
        ...spare('delivered'),
        ['delivered', `tcp dport ${oneOf(scope.ports)} ${RESET}`],
      ]);
    },
    cover: destinations =>
      divert(
        firewall,
        destinations,
        to => proxy.listen(to),
        closeConnectionsTo,
      ),
  };
}
