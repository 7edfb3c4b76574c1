import { Text } from '@backstage/ui';
import { Funnel, FUNNEL_STAGES } from '@faultline/plugin-chaos-common';
import { formatCount, formatShare } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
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

type Row = Funnel['proposers'][number];

function getColumns(t: Translate): DataColumn<Row>[] {
  return [
    {
      title: t('proposals.funnelCard.proposer'),
      isRowHeader: true,
      cell: row => row.proposer,
    },
    ...FUNNEL_STAGES.map(stage => ({
      title: t(`labels.funnelStage.${stage}`),
      width: stage === 'accepted' ? 180 : undefined,
      cell: ({ stages }: Row) => {
        const share =
          stages.generated > 0 ? stages[stage] / stages.generated : 0;
        return (
          <Stack gap="1">
            <Text>{`${formatCount(stages[stage])} (${formatShare(
              share,
            )})`}</Text>
            <Bar share={share} tone="info" />
          </Stack>
        );
      },
    })),
    {
      title: t('proposals.funnelCard.noAnswer'),
      width: 100,
      cell: row => formatCount(row.unanswered),
    },
  ];
}

export function FunnelCard(): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getFunnel', []);
  return (
    <Section
      title={t('proposals.funnelCard.funnelOfProposals')}
      description={t('proposals.funnelCard.description')}
    >
      <Loaded query={query} what={t('proposals.funnelCard.what')}>
        {({ proposers, tokens }) => (
          <>
            {proposers.length === 0 ? (
              <Empty
                title={t('proposals.funnelCard.nothingHasBeenProposedYet')}
              >
                {t('proposals.funnelCard.nothingHasBeenProposedYetHint')}
              </Empty>
            ) : (
              <DataTable
                label={t('proposals.funnelCard.funnel')}
                columns={getColumns(t)}
                items={proposers}
                keyOf={row => row.proposer}
                minWidth={820}
              />
            )}
            {tokens.usedToday > 0 && (
              <Hint>
                {t('proposals.funnelCard.ofTodaysTokensAreUsed', {
                  usedToday: formatCount(tokens.usedToday),
                  count: tokens.perDay,
                })}
              </Hint>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
