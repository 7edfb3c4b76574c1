import { NONE } from './Numbering';
import { KIND } from './Span';
import { NO_KEY } from './spanKey';
import { SpanTable } from './SpanTable';

/** Finds each span's parent. Spans are their row numbers in the table. */
export class SpanTree {
  /** Each span's parent, or `NONE`. */
  readonly parent: Int32Array;
  /** Set on each later copy of a span. Exporters send a batch again after a time-out. */
  readonly isCopy: Uint8Array;
  /** An open-addressed hash table of row numbers plus one. */
  private readonly slots: Int32Array;
  /** Whether a server span shares its id with another kind. If none does, one look-up finds a parent. */
  private hasTwins = false;

  constructor(private readonly table: SpanTable) {
    this.parent = new Int32Array(table.length);
    this.isCopy = new Uint8Array(table.length);
    this.slots = new Int32Array(
      2 ** Math.ceil(Math.log2(table.length * 1.5 + 2)),
    );
    for (let span = 0; span < table.length; span++) {
      const slot = this.slotOf(table.key.at(span), this.isServer(span));
      if (!this.slots[slot]) this.slots[slot] = span + 1;
      else if (this.areAlike(span, this.slots[slot] - 1)) this.isCopy[span] = 1;
    }
    for (let span = 0; span < table.length; span++)
      this.parent[span] = this.findParent(span);
  }

  /** The first span with this one's id, which is the one that its children find. */
  firstCopy(span: number): number {
    return this.lookUp(this.table.key.at(span), this.isServer(span));
  }

  /** The span with this key, as `seeker` means it: Zipkin's two ends of a call share one id. */
  find(key: number, seeker: number): number {
    if (key === NO_KEY) return NONE;
    if (!this.hasTwins) return this.lookUp(key);
    const server = this.lookUp(key, true);
    const other = this.lookUp(key, false);
    if (server === NONE || other === NONE) return Math.max(server, other);
    const { service } = this.table;
    return service.at(other) === service.at(seeker) &&
      service.at(server) !== service.at(seeker)
      ? other
      : server;
  }

  private findParent(span: number): number {
    const { key, parentKey, kind } = this.table;
    if (this.hasTwins && this.isServer(span)) {
      const caller = this.lookUp(key.at(span), false);
      if (caller !== NONE && kind.at(caller) === KIND.client) return caller;
    }
    return this.find(parentKey.at(span), span);
  }

  /** Zipkin lets several services, and several parts of one span, share an id. */
  private areAlike(a: number, b: number): boolean {
    const { key, parentKey, kind, receipt, service, peer } = this.table;
    return (
      key.at(a) !== NO_KEY &&
      [parentKey, kind, receipt, service, peer].every(
        each => each.at(a) === each.at(b),
      )
    );
  }

  private isServer(span: number): boolean {
    return this.table.kind.at(span) === KIND.server;
  }

  private lookUp(key: number, server?: boolean): number {
    return this.slots[this.slotOf(key, server)] - 1;
  }

  private slotOf(key: number, server?: boolean): number {
    const mask = this.slots.length - 1;
    for (let slot = key & mask; ; slot = (slot + 1) & mask) {
      const span = this.slots[slot] - 1;
      if (span === NONE) return slot;
      if (this.table.key.at(span) !== key) continue;
      if (server === undefined || this.isServer(span) === server) return slot;
      this.hasTwins = true;
    }
  }
}
