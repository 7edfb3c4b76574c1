import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { readSpans } from '../formats/traces/files/readSpans';
import { observeTopology } from '../formats/traces/spans/observeTopology';
import { SpanTable } from '../formats/traces/spans/SpanTable';

export const MAX_REPLY_BYTES = 128 * 2 ** 20;

/** The traces of a server's replies, each counted once although every service in it finds it. */
export class TraceSample {
  private readonly table = new SpanTable();
  private readonly traceIds = new Set<string>();
  private readonly warnings = new Set<string>();

  constructor(private readonly label: string) {}

  get isEmpty(): boolean {
    return this.table.length === 0;
  }

  async add(reply: Buffer): Promise<void> {
    const added = new Set<string>();
    const name = `The reply of ${this.label}`;
    const { warnings } = await readSpans([reply], name, span => {
      if (this.traceIds.has(span.traceId)) return;
      added.add(span.traceId);
      this.table.add(span);
    });
    for (const traceId of added) this.traceIds.add(traceId);
    for (const warning of warnings) this.warnings.add(warning);
  }

  topology(): ObservedTopology {
    const topology = observeTopology(this.table);
    return { ...topology, warnings: [...this.warnings, ...topology.warnings] };
  }
}
