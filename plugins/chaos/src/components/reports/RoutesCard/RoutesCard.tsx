import { DrillReport, RouteResult } from '@faultline/plugin-chaos-common';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, DataTable, Fold, Hint, Pill, Section } from '../../common';
import { duringFault } from '../figures';

const SHOWN = 6;
const TONES = {
  held: 'success',
  failed: 'danger',
  'too-few': 'warning',
  'failing-before': 'neutral',
} as const;

function getColumns(t: Translate): DataColumn<RouteResult>[] {
  return [
    {
      title: t('reports.routesCard.route'),
      isRowHeader: true,
      cell: ({ route, subject }) => (
        <>
          {route}
          <Hint>
            {subject === 'users'
              ? t('reports.routesCard.drillsLoad')
              : t('reports.routesCard.atSubject', { subject })}
          </Hint>
        </>
      ),
    },
    {
      title: t('reports.routesCard.failed'),
      width: 115,
      cell: ({ failures, requests }) =>
        t('reports.routesCard.failuresOfRequests', { failures, requests }),
    },
    {
      title: t('reports.routesCard.result'),
      width: 120,
      cell: ({ state }) => (
        <Pill tone={TONES[state]}>
          {t(`reports.routesCard.states.${state}`)}
        </Pill>
      ),
    },
  ];
}

export function RoutesCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  const { routes = [] } = drill;
  if (routes.length === 0) return null;
  const table = (label: string, items: RouteResult[]): JSX.Element => (
    <DataTable
      label={label}
      columns={getColumns(t)}
      items={items}
      keyOf={({ subject, route }) => `${subject} ${route}`}
    />
  );
  return (
    <Section
      title={t('reports.routesCard.routes')}
      description={t('reports.routesCard.description', {
        duringFault: duringFault(t, drill),
      })}
    >
      {table(t('reports.routesCard.routes'), routes.slice(0, SHOWN))}
      {routes.length > SHOWN && (
        <Fold
          title={t('reports.routesCard.more', {
            number: routes.length - SHOWN,
          })}
        >
          {table(t('reports.routesCard.moreRoutes'), routes.slice(SHOWN))}
        </Fold>
      )}
    </Section>
  );
}
