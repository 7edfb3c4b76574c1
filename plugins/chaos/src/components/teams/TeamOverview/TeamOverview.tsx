import { Grid } from '@backstage/ui';
import { Section, Stack } from '../../common';
import { FindingList } from '../../findings/FindingList';
import { BlackoutsCard } from '../../schedules/BlackoutsCard';
import { SchedulesCard } from '../../schedules/SchedulesCard';
import { CalendarCard } from '../CalendarCard';
import { TeamServicesCard } from '../TeamServicesCard';

/** The cards of a Group's tab. */
export function TeamOverview({ owner }: { owner: string }): JSX.Element {
  return (
    <>
      <CalendarCard owner={owner} />
      <Grid.Root columns={{ initial: '1', md: '12' }} gap="4">
        <Grid.Item colSpan={{ initial: '1', md: '7' }}>
          <Stack>
            <SchedulesCard filter={{ owner }} />
            <Section title="Findings" description="Of all the team's services.">
              <FindingList filter={{ owner }} pageSize={5} />
            </Section>
          </Stack>
        </Grid.Item>
        <Grid.Item colSpan={{ initial: '1', md: '5' }}>
          <Stack>
            <TeamServicesCard owner={owner} />
            <BlackoutsCard owner={owner} />
          </Stack>
        </Grid.Item>
      </Grid.Root>
    </>
  );
}
