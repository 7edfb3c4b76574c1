import { Flex } from '@backstage/ui';
import { Bound, DrillReport } from '@faultline/plugin-chaos-common';
import { formatSeconds, UNIT_FORMATS } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, DataTable, Hint, Mark, Section } from '../../common';
import { duringFault } from '../figures';

const EDGES = { over: '> ', 'at-most': '≤ ' };

function getColumns(t: Translate): DataColumn<Bound>[] {
  return [
    {
      title: t('reports.boundsCard.measure'),
      isRowHeader: true,
      cell: bound => (
        <>
          {bound.label}
          <Hint>
            {bound.subject} ·{' '}
            {bound.kind === 'hypothesis'
              ? t('reports.boundsCard.hypothesis')
              : t('reports.boundsCard.blastRadius')}
            {bound.steps && (
              <>
                {' '}
                ·{' '}
                {t('reports.boundsCard.duringSteps', {
                  count: bound.steps.length,
                  steps: bound.steps.join(', '),
                })}
              </>
            )}
          </Hint>
        </>
      ),
    },
    {
      title: t('reports.boundsCard.bound'),
      width: 115,
      cell: bound =>
        `${bound.direction === 'at-least' ? '≥' : '≤'} ${UNIT_FORMATS[
          bound.unit
        ](bound.limit)}`,
    },
    {
      title: t('reports.boundsCard.observed'),
      width: 150,
      cell: ({ observed, observedIs, unit, counts }) => (
        <>
          <strong>
            {observedIs && EDGES[observedIs]}
            {UNIT_FORMATS[unit](observed)}
          </strong>
          {counts && (
            <Hint>
              {t('reports.boundsCard.ofFailedIn', {
                failures: counts.failures,
                requests: counts.requests,
                seconds: formatSeconds(counts.seconds),
              })}
            </Hint>
          )}
        </>
      ),
    },
    {
      title: t('reports.boundsCard.held'),
      width: 56,
      cell: bound => (
        <Flex>
          <Mark isGood={bound.held} />
        </Flex>
      ),
    },
  ];
}

export function BoundsCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  // Routes have a card of their own.
  const bounds = drill.bounds.filter(bound => !bound.route);
  if (bounds.length === 0) return null;
  const brokenFirst = [...bounds].sort(
    (a, b) => Number(a.held) - Number(b.held),
  );
  return (
    <Section
      title={t('reports.boundsCard.bounds')}
      description={t('reports.boundsCard.description', {
        period: duringFault(t, drill),
      })}
    >
      <DataTable
        label={t('reports.boundsCard.bounds')}
        columns={getColumns(t)}
        items={brokenFirst}
        keyOf={bound => String(bounds.indexOf(bound))}
      />
    </Section>
  );
}
