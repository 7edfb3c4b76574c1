import { Grid } from '@backstage/ui';
import { Empty, Section, Stack } from '../../common';
import { DrillTable } from '../../drills/DrillTable';
import { NeighboursCard } from '../NeighboursCard';
import { OffersCard } from '../OffersCard';
import { RiskCard } from '../RiskCard';
import { RunningAlerts } from '../RunningAlerts';

/** The cards of a service's tab. Each reads its own data, so that one failing leaves the others. */
export function ServiceOverview({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  return (
    <>
      <RunningAlerts entityRef={entityRef} />
      <Grid.Root columns={{ initial: '1', md: '12' }} gap="4">
        <Grid.Item colSpan={{ initial: '1', md: '7' }}>
          <Stack>
            <OffersCard entityRef={entityRef} />
            <NeighboursCard entityRef={entityRef} />
          </Stack>
        </Grid.Item>
        <Grid.Item colSpan={{ initial: '1', md: '5' }}>
          <RiskCard entityRef={entityRef} />
        </Grid.Item>
      </Grid.Root>
      <Section title="History">
        <DrillTable
          label="History"
          filter={{ entityRef }}
          pageSize={10}
          empty={
            <Empty title="No drills yet">
              Preview the recommended drill above. Nothing happens until you
              start it.
            </Empty>
          }
        />
      </Section>
    </>
  );
}
