import { Grid } from '@backstage/ui';
import { Stack } from '../../common';
import { FindingsCard } from '../../findings/FindingsCard';
import { GateCard } from '../../findings/GateCard';
import { ResilienceCard } from '../../findings/ResilienceCard';
import { AskCard } from '../../proposals/AskCard';
import { LimitsCard } from '../../constraints/LimitsCard';
import { RunningAlerts } from '../../drills/RunningAlerts';
import { LinkedFinding } from '../../search/LinkedFinding';
import { SeriesCard } from '../../series/SeriesCard';
import { SchedulesCard } from '../../schedules/SchedulesCard';
import { HistoryCard } from '../HistoryCard';
import { NeighboursCard } from '../NeighboursCard';
import { OffersCard } from '../OffersCard';
import { RiskCard } from '../RiskCard';
import { SweepCard } from '../../sweeps/SweepCard';

/** The cards of a service's tab. Each reads its own data, so that one failing leaves the others. */
export function ServiceOverview({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  return (
    <>
      <RunningAlerts filter={{ reaching: entityRef }} />
      <LinkedFinding entityRef={entityRef} />
      <Grid.Root columns={{ initial: '1', md: '12' }} gap="4">
        <Grid.Item colSpan={{ initial: '1', md: '7' }}>
          <Stack>
            <OffersCard entityRef={entityRef} />
            <SweepCard entityRef={entityRef} />
            <FindingsCard entityRef={entityRef} />
            <AskCard entityRef={entityRef} />
            <SeriesCard entityRef={entityRef} />
            <HistoryCard entityRef={entityRef} />
          </Stack>
        </Grid.Item>
        <Grid.Item colSpan={{ initial: '1', md: '5' }}>
          <Stack>
            <RiskCard entityRef={entityRef} />
            <ResilienceCard entityRef={entityRef} />
            <GateCard entityRef={entityRef} />
            <NeighboursCard entityRef={entityRef} />
            <SchedulesCard filter={{ entityRef }} />
            <LimitsCard entityRef={entityRef} />
          </Stack>
        </Grid.Item>
      </Grid.Root>
    </>
  );
}
