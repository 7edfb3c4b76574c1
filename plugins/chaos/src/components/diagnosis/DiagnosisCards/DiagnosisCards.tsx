import { Grid } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { AlertsCard } from '../AlertsCard';
import { DetectionCard } from '../DetectionCard';
import { RootCauseCard } from '../RootCauseCard';

/** Whether the failure could be seen, where it seemed to come from, and whether anyone would have been told. */
export function DiagnosisCards({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  if (!drill.diagnosis) return null;
  const { detection, rootCause, spread, alerts } = drill.diagnosis;
  return (
    <>
      <Grid.Root columns={{ initial: '1', md: '2' }} gap="4">
        {detection && <DetectionCard detection={detection} />}
        <AlertsCard audit={alerts} />
      </Grid.Root>
      {rootCause && rootCause.ranking.length > 0 && (
        <RootCauseCard rootCause={rootCause} spread={spread} />
      )}
    </>
  );
}
