import { Text } from '@backstage/ui';
import { TeamFigures, TeamStanding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatCount, formatShare, NO_DATA } from '../../../format/numbers';
import { countOf, shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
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

const scoreOf = ({ score }: TeamFigures): string =>
  score === null ? NO_DATA : `${score} of 100`;
const coverageOf = ({ cells, coveredCells }: TeamFigures): string =>
  formatShare(cells > 0 ? coveredCells / cells : null);

function figuresOf(total: TeamFigures): Figure[] {
  return [
    {
      label: 'Resilience score',
      value: scoreOf(total),
      note: `The mean of ${countOf(total.services, 'service')}`,
    },
    {
      label: 'Coverage',
      value: coverageOf(total),
      note: `${formatCount(total.coveredCells)} of ${countOf(
        total.cells,
        'cell',
      )}: service × fault × workload`,
    },
    {
      label: 'Open findings',
      value: formatCount(total.openFindings),
      note: "Also those from other teams' drills",
      tone: total.openFindings > 0 ? 'danger' : undefined,
    },
  ];
}

const COLUMNS: DataColumn<TeamStanding['teams'][number]>[] = [
  {
    title: 'Team',
    isRowHeader: true,
    cell: ({ owner }) => (
      <ServiceLink service={shortName(owner)} entityRef={owner} />
    ),
  },
  { title: 'Services', cell: ({ services }) => formatCount(services) },
  {
    title: 'Resilience score',
    cell: team => <Text weight="bold">{scoreOf(team)}</Text>,
  },
  { title: 'Coverage', cell: coverageOf },
  {
    title: 'Open findings',
    cell: ({ openFindings }) => formatCount(openFindings),
  },
];

export function StandingCard({ team }: { team: string }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const query = useQuery('getStanding', [{ team }]);
  const hasSubgroups = query.data?.teams.some(({ owner }) => owner !== team);
  return (
    <Section
      title="Standing"
      description={
        hasSubgroups &&
        'This group together with the teams below it, the lowest score first.'
      }
    >
      <Loaded query={query} what="the team's standing">
        {({ total, teams }) => (
          <>
            <Figures figures={figuresOf(total)} />
            {hasSubgroups && (
              <>
                <DataTable
                  label="Teams"
                  columns={COLUMNS}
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
