import { NONE } from './Numbering';
import { NO_KEY } from './spanKey';
import { SpanTable } from './SpanTable';
import { SpanTree } from './SpanTree';

/** The spans whose parent is not in the table. */
export class Orphans {
  count = 0;
  /** The numbers of their services. */
  readonly services = new Set<number>();
  /** Their traces, less those whose first span is there. */
  private readonly rootless = new Set<number>();

  constructor(private readonly table: SpanTable, tree: SpanTree) {
    const { length, parentKey, service, trace } = table;
    for (let span = 0; span < length; span++) {
      if (tree.parent[span] !== NONE || tree.isCopy[span]) continue;
      if (parentKey.at(span) === NO_KEY) continue;
      this.count++;
      this.services.add(service.at(span));
      // A set holds only so many, and a trace beyond them is no entry.
      if (this.rootless.size < 2 ** 23) this.rootless.add(trace.at(span));
    }
    for (let span = 0; this.count > 0 && span < length; span++)
      if (parentKey.at(span) === NO_KEY) this.rootless.delete(trace.at(span));
  }

  /** Whether the table has the span with which this orphan's trace began. */
  haveRoot(span: number): boolean {
    return !this.rootless.has(this.table.trace.at(span));
  }
}
