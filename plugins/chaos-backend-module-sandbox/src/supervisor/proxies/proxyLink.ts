import { EdgeProxy } from '@faultline/proxy';
import { LOOPBACK } from '../../protocol/api';
import { Link, Network } from './Network';

/** Passes each call to a ready replica. Without one, the caller's connection is reset. */
export function proxyLink(
  network: Network,
  link: Link,
  port = 0,
): Promise<EdgeProxy> {
  return EdgeProxy.listen(
    { host: LOOPBACK, port },
    {
      upstream: () => network.pick(link)?.address,
      async call(exchange) {
        const picked = network.pick(link);
        if (picked) await network.carry({ ...link, ...picked, exchange });
        else exchange.disconnect();
      },
    },
  );
}
