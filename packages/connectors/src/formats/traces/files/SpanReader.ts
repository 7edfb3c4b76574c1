import { Span } from '../spans/Span';
import { Dependency } from '../spans/withDependencies';

/** No span or protobuf batch is held unless it fits in this. */
export const MAX_PIECE_BYTES = 16 * 2 ** 20;

/** Turns a file's bytes into spans as they arrive. Its errors continue "FILE cannot be read: ". */
export interface SpanReader {
  /** The spans that this chunk completes. */
  read(chunk: Buffer): Iterable<Span>;
  /** The last spans. Throws if the file stops short. */
  end(): Iterable<Span>;
  /** What a saved dependency graph holds in place of spans. */
  readonly dependencies?: Dependency[];
  readonly warnings: string[];
}
