import { NONE } from './Numbering';
import { KIND } from './Span';
import { SpanTable } from './SpanTable';
import { SpanTree } from './SpanTree';

const UNVISITED = -2;
const ON_THE_WAY = -3;

/** For each span, the request by which its trace entered the system: the topmost server span above it. */
export class EntryPoints {
  /** Each span's parent or, for one that has none, the first span that it links to. */
  readonly cause: Int32Array;
  /** Each span's entry span, or `NONE`. */
  readonly entry: Int32Array;

  constructor(private readonly table: SpanTable, tree: SpanTree) {
    this.cause = tree.parent.slice();
    this.entry = new Int32Array(table.length).fill(UNVISITED);
    const { links } = table;
    for (let link = 0; link < links.span.length; link++) {
      const span = links.span.at(link);
      if (this.cause[span] === NONE)
        this.cause[span] = tree.find(links.key.at(link), span);
    }
    for (let span = 0; span < table.length; span++) this.visit(span);
  }

  /** Climbs without recursion: a damaged export can hold a long chain, or a circle. */
  private visit(start: number): void {
    const way: number[] = [];
    let span = start;
    while (span !== NONE && this.entry[span] === UNVISITED) {
      this.entry[span] = ON_THE_WAY;
      way.push(span);
      span = this.cause[span];
    }
    let entry = span === NONE ? NONE : Math.max(NONE, this.entry[span]);
    while (way.length > 0) {
      span = way.pop()!;
      if (entry === NONE && this.serves(span)) entry = span;
      this.entry[span] = entry;
    }
  }

  private serves(span: number): boolean {
    const { kind, route } = this.table;
    return kind.at(span) === KIND.server || route.at(span) !== NONE;
  }
}
