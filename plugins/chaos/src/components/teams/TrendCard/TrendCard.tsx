import { Grid, Switch } from '@backstage/ui';
import { Trend, TrendPoint } from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { colorOf } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Empty, Legend, Loaded, Section, Segments, Wrap } from '../../common';
import { daysOf } from './daysOf';
import { TrendChart, TrendLine } from './TrendChart';

const PERIODS = ['30', '90', '365'] as const;
const SCORE_TICKS = [0, 25, 50, 75, 100];

const perService = ({ openFindings, services }: TrendPoint): number | null =>
  services > 0 ? openFindings / services : null;

function Charts({ trend }: { trend: Trend }): JSX.Element {
  const t = useTranslate();
  const lines = trend.lines.map(
    ({ scope, group, points }, index): TrendLine => ({
      points,
      label: group ? shortName(group) : t('teams.trendCard.wholeCatalog'),
      ...(index === 0
        ? { color: colorOf('info') }
        : {
            color: colorOf(scope === 'parent' ? 'warning' : 'neutral'),
            shape: scope === 'parent' ? undefined : 'dashed',
          }),
    }),
  );
  if (lines[0].points.length === 0)
    return (
      <Empty title={t('teams.trendCard.nothingRecorded')}>
        {t('teams.trendCard.nothingRecordedHint')}
      </Empty>
    );
  const shared = { lines, days: daysOf(trend) };
  return (
    <>
      <Grid.Root columns={{ initial: '1', md: '2' }} gap="4">
        <TrendChart
          {...shared}
          title={t('teams.trendCard.score')}
          valueOf={({ score }) => score}
          ticks={SCORE_TICKS}
          isWhole
        />
        {/* Beside a catalog's count, a team's would be a flat line. */}
        {lines.length > 1 ? (
          <TrendChart
            {...shared}
            title={t('teams.trendCard.findingsPerService')}
            valueOf={perService}
          />
        ) : (
          <TrendChart
            {...shared}
            title={t('teams.trendCard.findings')}
            valueOf={({ openFindings }) => openFindings}
            isWhole
          />
        )}
      </Grid.Root>
      <Legend entries={lines} />
    </>
  );
}

/** The score and the open findings by day: of a team with the groups below it, or else of the catalog. */
export function TrendCard({
  team,
  filter,
}: {
  team?: string;
  filter?: ReactNode;
}): JSX.Element {
  const t = useTranslate();
  const [period, setPeriod] = useState<(typeof PERIODS)[number]>('90');
  const [compares, setCompares] = useState(false);
  const query = useQuery('getTrend', [{ team, days: Number(period) }], {
    keepPreviousData: true,
  });
  const parent = query.data?.lines.find(({ scope }) => scope === 'parent');
  return (
    <Section
      title={t('teams.trendCard.overTime')}
      description={t('teams.trendCard.description')}
    >
      <Wrap gap="4">
        <Segments
          label={t('teams.trendCard.period')}
          options={PERIODS.map(id => ({
            id,
            label: t('teams.trendCard.days', { count: Number(id) }),
          }))}
          value={period}
          onChange={setPeriod}
        />
        {filter}
        {team && (
          <Switch
            label={
              parent
                ? t('teams.trendCard.compareWithParent', {
                    parent: shortName(parent.group!),
                  })
                : t('teams.trendCard.compareWithCatalog')
            }
            isSelected={compares}
            onChange={setCompares}
          />
        )}
      </Wrap>
      <Loaded query={query} what={t('teams.trendCard.what')}>
        {trend => (
          <Charts
            trend={
              compares ? trend : { ...trend, lines: trend.lines.slice(0, 1) }
            }
          />
        )}
      </Loaded>
    </Section>
  );
}
