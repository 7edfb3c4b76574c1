import { DrillReport, RouteResult } from '@faultline/plugin-chaos-common';
import { DataColumn, DataTable, Fold, Hint, Pill, Section } from '../../common';
import { duringFault } from '../figures';

const SHOWN = 6;
const STATES = {
  held: { label: 'Held', tone: 'success' },
  failed: { label: 'Failed', tone: 'danger' },
  'too-few': { label: 'Too few', tone: 'warning' },
  'failing-before': { label: 'Failed before', tone: 'neutral' },
} as const;

const COLUMNS: DataColumn<RouteResult>[] = [
  {
    title: 'Route',
    isRowHeader: true,
    cell: ({ route, subject }) => (
      <>
        {route}
        <Hint>
          {subject === 'users' ? "the drill's load" : `at ${subject}`}
        </Hint>
      </>
    ),
  },
  {
    title: 'Failed',
    width: 115,
    cell: ({ failures, requests }) => `${failures} of ${requests}`,
  },
  {
    title: 'Result',
    width: 120,
    cell: ({ state }) => (
      <Pill tone={STATES[state].tone}>{STATES[state].label}</Pill>
    ),
  },
];

export function RoutesCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const { routes = [] } = drill;
  if (routes.length === 0) return null;
  const table = (label: string, items: RouteResult[]): JSX.Element => (
    <DataTable
      label={label}
      columns={COLUMNS}
      items={items}
      keyOf={({ subject, route }) => `${subject} ${route}`}
    />
  );
  return (
    <Section
      title="Routes"
      description={`Each is judged on its own, ${duringFault(drill)}.`}
    >
      {table('Routes', routes.slice(0, SHOWN))}
      {routes.length > SHOWN && (
        <Fold title={`${routes.length - SHOWN} more`}>
          {table('More routes', routes.slice(SHOWN))}
        </Fold>
      )}
    </Section>
  );
}
