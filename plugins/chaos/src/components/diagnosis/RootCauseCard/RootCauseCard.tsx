import { Flex, Text } from '@backstage/ui';
import { RootCause, Spread, Suspect } from '@faultline/plugin-chaos-common';
import { formatScore } from '../../../format/numbers';
import {
  Bar,
  DataColumn,
  DataTable,
  Pill,
  Section,
  Sentences,
  Topic,
} from '../../common';
import { SpreadDrawing } from '../SpreadDrawing';

const SHOWN_SUSPECTS = 5;

const COLUMNS: DataColumn<Suspect>[] = [
  {
    title: 'Service',
    isRowHeader: true,
    width: '20%',
    cell: ({ service }) => <strong>{service}</strong>,
  },
  {
    title: 'Score',
    width: 130,
    cell: ({ score }) => (
      <Flex gap="2" align="center" style={{ whiteSpace: 'nowrap' }}>
        {formatScore(score)}
        <Bar share={score} tone="danger" />
      </Flex>
    ),
  },
  {
    title: 'Evidence',
    cell: ({ evidence }) => (
      <Sentences
        isSmall
        items={evidence.map(({ kind, message }) => `${message} (${kind})`)}
      />
    ),
  },
];

export function RootCauseCard({
  rootCause: { ranking, pointedAtTarget, message },
  spread,
}: {
  rootCause: RootCause;
  spread: Spread | null;
}): JSX.Element {
  return (
    <Section
      title="Root cause"
      description="Ranked from the telemetry alone, as on-call would have to. Its figures are a dashboard's: moving averages, with percentiles estimated from histograms."
      actions={
        <Pill tone={pointedAtTarget ? 'success' : 'warning'}>
          {pointedAtTarget ? 'Points at the target' : 'Points elsewhere'}
        </Pill>
      }
    >
      <Text as="p">{message}</Text>
      <DataTable
        label="Suspects"
        columns={COLUMNS}
        items={ranking.slice(0, SHOWN_SUSPECTS)}
        keyOf={({ service }) => service}
        minWidth={560}
      />
      {spread && spread.edges.length > 0 && (
        <Topic title="How the failure spread">
          <SpreadDrawing spread={spread} origin={ranking[0].service} />
        </Topic>
      )}
    </Section>
  );
}
