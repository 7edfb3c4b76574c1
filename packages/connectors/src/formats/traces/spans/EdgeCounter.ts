import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { InputError } from '@backstage/errors';
import { EntryPoints } from './EntryPoints';
import { NONE } from './Numbering';
import { SpanTable } from './SpanTable';

const MAX_EDGES = 500_000;

export type CountedEdge = Required<ObservedTopology['edges'][number]>;

/** Counts calls between services, by their numbers, and notes which route made each. */
export class EdgeCounter {
  /** By route number. */
  readonly crossed = new Map<number, Set<CountedEdge>>();
  private readonly byKey = new Map<number, CountedEdge>();

  constructor(
    private readonly table: SpanTable,
    private readonly entryPoints: EntryPoints,
  ) {}

  get edges(): CountedEdge[] {
    return [...this.byKey.values()];
  }

  count(call: {
    from: number;
    to: number;
    async: boolean;
    /** Whether a parent and its child show it. */
    direct: boolean;
    /** The span in whose request it happened. */
    span: number;
  }): void {
    if (call.from === call.to) return;
    const edge = this.edge(call.from, call.to, call.async);
    edge.calls++;
    if (call.direct) edge.directCalls++;
    const entry = this.entryPoints.entry[call.span];
    const route = entry === NONE ? NONE : this.table.route.at(entry);
    if (route < 0) return;
    if (!this.crossed.get(route)?.add(edge))
      this.crossed.set(route, new Set([edge]));
  }

  edge(from: number, to: number, async: boolean): CountedEdge {
    const key = (from * 2 ** 16 + to) * 2 + Number(async);
    let edge = this.byKey.get(key);
    if (edge) return edge;
    if (this.byKey.size >= MAX_EDGES)
      throw new InputError(
        'The traces hold over 500,000 edges. Check that service names hold no request or pod id.',
      );
    const names = this.table.services.values;
    edge = {
      from: names[from],
      to: names[to],
      calls: 0,
      async,
      directCalls: 0,
    };
    this.byKey.set(key, edge);
    return edge;
  }
}
