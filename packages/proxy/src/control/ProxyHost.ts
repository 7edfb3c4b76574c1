import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import {
  ProxyCommand,
  proxyCommandSchema,
  ProxyReport,
  SweepEdge,
} from '@faultline/plugin-chaos-common';
import { EdgeProxy } from '../exchanges/EdgeProxy';
import { Address, Exchange } from '../exchanges/Exchange';
import { AllCallsFault } from '../faults/AllCallsFault';
import { MarkedCalls } from '../faults/MarkedCalls';
import { TimedFaults } from '../faults/TimedFaults';
import {
  ProxyEdges,
  ProxyFaultState,
  ProxyOrder,
  proxyOrderSchema,
} from './hostProtocol';
import { ControlRequest } from './serveControl';

export interface ProxiedEdge extends SweepEdge {
  listen: Address;
  upstream: Address;
}

interface LiveOrder {
  order: ProxyOrder;
  action: AllCallsFault | MarkedCalls;
  end(): void;
}

function covers({ from, to }: ProxyOrder, edge: SweepEdge): boolean {
  return (!from || from === edge.from) && (!to || to.includes(edge.to));
}

/** A proxy on each of some edges, at fixed addresses, with the faults that are ordered for them. */
export class ProxyHost {
  readonly #faults = new TimedFaults<LiveOrder>();
  readonly #proxies: EdgeProxy[] = [];

  private constructor(private readonly edges: ProxiedEdge[]) {}

  static async start(edges: ProxiedEdge[]): Promise<ProxyHost> {
    const host = new ProxyHost(edges);
    for (const edge of edges) {
      try {
        host.#proxies.push(await host.#listen(edge));
      } catch (error) {
        await host.close();
        const { from, to, listen } = edge;
        throw new InputError(
          `The proxy from ${from} to ${to} cannot listen on ${listen.host}:${
            listen.port
          } (${
            (error as NodeJS.ErrnoException).code
          }). End what uses that port, or choose another.`,
        );
      }
    }
    return host;
  }

  begin(id: string, order: ProxyOrder): void {
    const { fault, deadline } = order;
    if (!this.edges.some(edge => covers(order, edge)))
      throw new InputError('This proxy carries no such edge.');
    this.#faults.start(id, Date.parse(deadline), () => {
      const action =
        fault.type === 'sweep' ? new MarkedCalls() : new AllCallsFault(fault);
      return { order, action, end: () => action.end() };
    });
  }

  command(id: string, command: ProxyCommand): ProxyReport {
    const action = this.#faults.live.get(id)?.action;
    if (action instanceof MarkedCalls) return action.command(command);
    throw new ConflictError(`The sweep ${id} is not running here.`);
  }

  /** The control port's API. */
  async answer({ route, body }: ControlRequest): Promise<object> {
    if (route === 'GET /edges')
      return {
        edges: this.edges.map(({ from, to }) => ({ from, to })),
      } satisfies ProxyEdges;
    if (route === 'GET /faults')
      return [...this.#faults.live.keys()].map(id => this.#stateOf(id));
    const [, method, id] =
      /^(GET|PUT|POST|DELETE) \/faults\/([\w-]{1,100})$/.exec(route) ?? [];
    if (!id) throw new NotFoundError('There is no such route.');
    if (method === 'POST')
      return this.command(id, await body(proxyCommandSchema));
    if (method === 'PUT') this.begin(id, await body(proxyOrderSchema));
    if (method === 'DELETE') this.#faults.end(id);
    return this.#stateOf(id);
  }

  async close(drainMs = 0): Promise<void> {
    this.#faults.endAll();
    await Promise.all(this.#proxies.map(proxy => proxy.close(drainMs)));
  }

  #stateOf(id: string): ProxyFaultState {
    const fault = this.#faults.get(id);
    return {
      id,
      status: this.#faults.live.has(id) ? 'active' : 'absent',
      hits: fault?.action.hits ?? 0,
      deadline: fault?.order.deadline,
    };
  }

  #actionsOn(edge: SweepEdge): LiveOrder['action'][] {
    return [...this.#faults.live.values()]
      .filter(({ order }) => covers(order, edge))
      .map(({ action }) => action);
  }

  #sweepOn(edge: SweepEdge): MarkedCalls | undefined {
    return this.#actionsOn(edge).findLast(each => each instanceof MarkedCalls);
  }

  #listen(edge: ProxiedEdge): Promise<EdgeProxy> {
    return EdgeProxy.listen(edge.listen, {
      call: exchange => this.#serve(edge, exchange),
      upstream: () => edge.upstream,
      opaque: () => this.#sweepOn(edge)?.noteOpaque(edge.to),
    });
  }

  async #serve(edge: ProxiedEdge, exchange: Exchange): Promise<void> {
    for (const action of this.#actionsOn(edge))
      if (action instanceof AllCallsFault && !(await action.meet(exchange)))
        return;
    const sweep = this.#sweepOn(edge);
    if (sweep) await sweep.serve(edge.to, exchange, edge.upstream);
    else exchange.forward(edge.upstream);
  }
}
