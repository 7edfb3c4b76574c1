import { Flex } from '@backstage/ui';
import { Bound } from '@faultline/plugin-chaos-common';
import { UNIT_FORMATS } from '../../../format/numbers';
import { DataColumn, DataTable, Hint, Mark, Section } from '../../common';

const COLUMNS: DataColumn<Bound>[] = [
  {
    title: 'Measure',
    isRowHeader: true,
    cell: bound => (
      <>
        {bound.label}
        <Hint>
          {bound.subject} ·{' '}
          {bound.kind === 'hypothesis' ? 'hypothesis' : 'blast radius'}
        </Hint>
      </>
    ),
  },
  {
    title: 'Bound',
    width: 115,
    cell: bound =>
      `${bound.direction === 'at-least' ? '≥' : '≤'} ${UNIT_FORMATS[bound.unit](
        bound.limit,
      )}`,
  },
  {
    title: 'Observed',
    width: 105,
    cell: bound => <strong>{UNIT_FORMATS[bound.unit](bound.observed)}</strong>,
  },
  {
    title: 'Held',
    width: 56,
    cell: bound => (
      <Flex>
        <Mark isGood={bound.held} />
      </Flex>
    ),
  },
];

export function BoundsCard({
  bounds,
}: {
  bounds: Bound[];
}): JSX.Element | null {
  if (bounds.length === 0) return null;
  const brokenFirst = [...bounds].sort(
    (a, b) => Number(a.held) - Number(b.held),
  );
  return (
    <Section title="Bounds" description="What was allowed, and what was seen.">
      <DataTable
        label="Bounds"
        columns={COLUMNS}
        items={brokenFirst}
        keyOf={bound => String(bounds.indexOf(bound))}
      />
    </Section>
  );
}
