import { connect, createServer, Socket } from 'node:net';
import { LOOPBACK } from '../../protocol/api';
import { listen, Listener } from './listen';
import { Link, Network } from './Network';

const MAX_HELD_BYTES = 4 * 1024 * 1024;

/**
 * Joins each connection to one ready replica for as long as it lasts. Faults meet every write of
 * the caller, so they reach connections that were open before they began.
 */
export function proxyStream(network: Network, link: Link): Promise<Listener> {
  function join(caller: Socket) {
    // Each held write waits for its connection's end.
    caller.setMaxListeners(0).on('error', () => caller.destroy());
    const receiver = network.pick(link.service, 'grpc');
    if (!receiver) {
      caller.resetAndDestroy();
      return;
    }
    const { name, port } = receiver;
    const upstream = connect({ host: LOOPBACK, port, noDelay: true });
    upstream.on('error', () => caller.destroy()).pipe(caller);
    caller.once('close', () => upstream.destroy());

    let earlier: Promise<unknown> = Promise.resolve();
    let heldBytes = 0;
    caller.on('data', chunk => {
      heldBytes += chunk.length;
      if (heldBytes > MAX_HELD_BYTES) caller.pause();
      // Writes wait side by side, so that delays do not add up, and leave in order.
      const decision = network.intercept({
        ...link,
        receiver: name,
        protocol: 'grpc',
        connection: caller,
      });
      earlier = Promise.all([decision, earlier]).then(([interception]) => {
        if (caller.destroyed) return;
        if (interception) {
          caller.resetAndDestroy();
          return;
        }
        upstream.write(chunk, () => {
          heldBytes -= chunk.length;
          if (heldBytes <= MAX_HELD_BYTES) caller.resume();
        });
      });
    });
  }

  return listen(createServer({ noDelay: true }, join));
}
