import { Text } from '@backstage/ui';
import { Funnel, FUNNEL_STAGES } from '@faultline/plugin-chaos-common';
import { formatCount, formatShare } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import {
  Bar,
  DataColumn,
  DataTable,
  Empty,
  Hint,
  Loaded,
  Section,
  Stack,
} from '../../common';
import { STAGE_LABELS } from '../stageLabels';

type Row = Funnel['proposers'][number];

const COLUMNS: DataColumn<Row>[] = [
  { title: 'Proposer', isRowHeader: true, cell: row => row.proposer },
  ...FUNNEL_STAGES.map(stage => ({
    title: STAGE_LABELS[stage],
    width: stage === 'accepted' ? 180 : undefined,
    cell: ({ stages }: Row) => {
      const share = stages.generated > 0 ? stages[stage] / stages.generated : 0;
      return (
        <Stack gap="1">
          <Text>{`${formatCount(stages[stage])} (${formatShare(share)})`}</Text>
          <Bar share={share} tone="info" />
        </Stack>
      );
    },
  })),
  { title: 'No answer', width: 100, cell: row => formatCount(row.unanswered) },
];

export function FunnelCard(): JSX.Element {
  const query = useQuery('getFunnel', []);
  return (
    <Section
      title="Funnel of proposals"
      description="How far the experiments that were asked for in words got through validation, over all services."
    >
      <Loaded query={query} what="the funnel">
        {({ proposers, tokens }) => (
          <>
            {proposers.length === 0 ? (
              <Empty title="Nothing has been proposed yet">
                Ask a question on a service's Chaos tab.
              </Empty>
            ) : (
              <DataTable
                label="Funnel"
                columns={COLUMNS}
                items={proposers}
                keyOf={row => row.proposer}
                minWidth={820}
              />
            )}
            {tokens.usedToday > 0 && (
              <Hint>
                {formatCount(tokens.usedToday)} of today's{' '}
                {formatCount(tokens.perDay)} tokens are used.
              </Hint>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
