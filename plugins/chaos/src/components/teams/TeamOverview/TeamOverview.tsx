import { Grid } from '@backstage/ui';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { CampaignTable } from '../../campaigns/CampaignTable';
import { Empty, Section, Stack } from '../../common';
import { DrillTable } from '../../drills/DrillTable';
import { RunningAlerts } from '../../drills/RunningAlerts';
import { FindingList } from '../../findings/FindingList';
import { BlackoutsCard } from '../../schedules/BlackoutsCard';
import { SchedulesCard } from '../../schedules/SchedulesCard';
import { CalendarCard } from '../CalendarCard';
import { StandingCard } from '../StandingCard';
import { TeamServicesCard } from '../TeamServicesCard';
import { TrendCard } from '../TrendCard';

/** The cards of a Group's tab. Its calendar, schedules and blackouts are its own, and the rest takes in the groups below it. */
export function TeamOverview({ owner }: { owner: string }): JSX.Element {
  const t = useTranslate();
  const team = { team: owner };
  const ownsServices = useQuery('getStanding', [team]).data?.teams.some(
    each => each.owner === owner,
  );
  return (
    <>
      <RunningAlerts filter={team} />
      <StandingCard {...team} />
      <TrendCard {...team} />
      <Grid.Root columns={{ initial: '1', md: '12' }} gap="4">
        <Grid.Item colSpan={{ initial: '1', md: '7' }}>
          <Stack>
            <Section
              title={t('teams.teamOverview.findings')}
              description={t('teams.teamOverview.description')}
            >
              <FindingList filter={team} pageSize={3} />
            </Section>
            <Section
              title={t('teams.teamOverview.drills')}
              description={t('teams.teamOverview.ofTeamsServices')}
            >
              <DrillTable
                label={t('teams.teamOverview.drills')}
                filter={team}
                pageSize={5}
                empty={
                  <Empty title={t('teams.teamOverview.noDrillsYet')}>
                    {t('teams.teamOverview.noDrillsYetHint')}
                  </Empty>
                }
              />
            </Section>
          </Stack>
        </Grid.Item>
        <Grid.Item colSpan={{ initial: '1', md: '5' }}>
          <Stack>
            <TeamServicesCard {...team} />
            <SchedulesCard filter={{ owner }} />
            <BlackoutsCard owner={owner} />
          </Stack>
        </Grid.Item>
      </Grid.Root>
      <CalendarCard owner={owner} />
      <CampaignTable {...team} owner={ownsServices ? owner : undefined} />
    </>
  );
}
