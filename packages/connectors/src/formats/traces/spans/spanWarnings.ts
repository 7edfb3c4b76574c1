import { counted, listed } from '@faultline/core';
import { Orphans } from './Orphans';
import { isPlaceholder } from './ResourceAttributes';
import { identityOf } from './serviceKey';
import { SpanTable } from './SpanTable';
import { SpanTree } from './SpanTree';

/** What the spans of a table lack, or have too often. */
export function spanWarnings(
  table: SpanTable,
  tree: SpanTree,
  orphans: Orphans,
): string[] {
  const names = table.services.values.map(key => identityOf(key).name);
  const orphaned = new Set([...orphans.services].map(number => names[number]));
  const unnamed = new Set(names.filter(isPlaceholder));
  let copies = 0;
  for (let span = 0; span < table.length; span++) copies += tree.isCopy[span];
  const overflowed = (['routes', 'peers'] as const).filter(
    what => table[what].overflowed,
  );
  return [
    orphans.count > 0 &&
      `The traces lack the parent of ${counted(
        orphans.count,
        'span',
      )}, so edges to ${listed([
        ...orphaned,
      ])} may be missing. Check that every service exports its spans, and that sampling keeps whole traces.`,
    unnamed.size > 0 &&
      `Some spans have no service.name, so ${listed([
        ...unnamed,
      ])} may stand for several services. Set OTEL_SERVICE_NAME for each.`,
    copies > 0 &&
      `The traces repeat ${counted(copies, 'span')}. Each counts once.`,
    ...overflowed.map(
      what =>
        `The traces hold over 50,000 different ${what}, and the later ones were left out.`,
    ),
  ].flatMap(warning => warning || []);
}
