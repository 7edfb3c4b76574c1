import { Text } from '@backstage/ui';
import { TeamFigures, TeamStanding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatCount, formatShare } from '../../../format/numbers';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Figure,
  Figures,
  Loaded,
  Pager,
  Section,
  ServiceLink,
} from '../../common';

const PAGE_SIZE = 10;

const scoreOf = (t: Translate, { score }: TeamFigures): string =>
  score === null
    ? t('common.noData')
    : t('teams.standingCard.score', { score });
const coverageOf = (
  t: Translate,
  { cells, coveredCells }: TeamFigures,
): string => formatShare(cells > 0 ? coveredCells / cells : null, t);

function figuresOf(t: Translate, total: TeamFigures): Figure[] {
  return [
    {
      label: t('teams.standingCard.resilienceScore'),
      value: scoreOf(t, total),
      note: t('teams.standingCard.resilienceScoreNote', {
        count: total.services,
      }),
    },
    {
      label: t('teams.standingCard.coverage'),
      value: coverageOf(t, total),
      note: t('teams.standingCard.coverageNote', {
        coveredCells: formatCount(total.coveredCells),
        count: total.cells,
      }),
    },
    {
      label: t('teams.standingCard.openFindings'),
      value: formatCount(total.openFindings),
      note: t('teams.standingCard.openFindingsNote'),
      tone: total.openFindings > 0 ? 'danger' : undefined,
    },
  ];
}

function getColumns(t: Translate): DataColumn<TeamStanding['teams'][number]>[] {
  return [
    {
      title: t('teams.standingCard.team'),
      isRowHeader: true,
      cell: ({ owner }) => (
        <ServiceLink service={shortName(owner)} entityRef={owner} />
      ),
    },
    {
      title: t('teams.standingCard.services'),
      cell: ({ services }) => formatCount(services),
    },
    {
      title: t('teams.standingCard.resilienceScore'),
      cell: team => <Text weight="bold">{scoreOf(t, team)}</Text>,
    },
    {
      title: t('teams.standingCard.coverage'),
      cell: item => coverageOf(t, item),
    },
    {
      title: t('teams.standingCard.openFindings'),
      cell: ({ openFindings }) => formatCount(openFindings),
    },
  ];
}

export function StandingCard({ team }: { team: string }): JSX.Element {
  const t = useTranslate();
  const [offset, setOffset] = useState(0);
  const query = useQuery('getStanding', [{ team }]);
  const hasSubgroups = query.data?.teams.some(({ owner }) => owner !== team);
  return (
    <Section
      title={t('teams.standingCard.standing')}
      description={hasSubgroups && t('teams.standingCard.description')}
    >
      <Loaded query={query} what={t('teams.standingCard.what')}>
        {({ total, teams }) => (
          <>
            <Figures figures={figuresOf(t, total)} />
            {hasSubgroups && (
              <>
                <DataTable
                  label={t('teams.standingCard.teams')}
                  columns={getColumns(t)}
                  items={[...teams]
                    .sort((a, b) => a.score! - b.score!)
                    .slice(offset, offset + PAGE_SIZE)}
                  keyOf={({ owner }) => owner}
                />
                <Pager
                  offset={offset}
                  pageSize={PAGE_SIZE}
                  total={teams.length}
                  onChange={setOffset}
                />
              </>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
