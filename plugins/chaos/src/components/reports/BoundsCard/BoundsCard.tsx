import { Flex } from '@backstage/ui';
import { Bound, DrillReport } from '@faultline/plugin-chaos-common';
import { formatSeconds, UNIT_FORMATS } from '../../../format/numbers';
import { DataColumn, DataTable, Hint, Mark, Section } from '../../common';
import { duringFault } from '../figures';

const EDGES = { over: '> ', 'at-most': '≤ ' };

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
          {bound.steps &&
            ` · during step${
              bound.steps.length > 1 ? 's' : ''
            } ${bound.steps.join(', ')}`}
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
    width: 150,
    cell: ({ observed, observedIs, unit, counts }) => (
      <>
        <strong>
          {observedIs && EDGES[observedIs]}
          {UNIT_FORMATS[unit](observed)}
        </strong>
        {counts && (
          <Hint>
            {counts.failures} of {counts.requests} failed in{' '}
            {formatSeconds(counts.seconds)}
          </Hint>
        )}
      </>
    ),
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
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  // Routes have a card of their own.
  const bounds = drill.bounds.filter(bound => !bound.route);
  if (bounds.length === 0) return null;
  const brokenFirst = [...bounds].sort(
    (a, b) => Number(a.held) - Number(b.held),
  );
  return (
    <Section
      title="Bounds"
      description={`What was allowed, and what was seen ${duringFault(drill)}.`}
    >
      <DataTable
        label="Bounds"
        columns={COLUMNS}
        items={brokenFirst}
        keyOf={bound => String(bounds.indexOf(bound))}
      />
    </Section>
  );
}
