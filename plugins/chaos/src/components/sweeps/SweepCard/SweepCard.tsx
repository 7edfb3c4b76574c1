import { Button, Link, Text } from '@backstage/ui';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery } from '../../../hooks/useQuery';
import { useResilience } from '../../../hooks/useResilience';
import { useUrlState } from '../../../hooks/useUrlState';
import { FailureAlert, Loaded, Section, Timestamp } from '../../common';
import { SweepDialog } from '../SweepDialog';
import { SweepGrid } from '../SweepGrid';
import { Experiment } from '@faultline/plugin-chaos-common';

export function SweepCard({ entityRef }: { entityRef: string }): JSX.Element {
  const [{ environment }] = useUrlState();
  const drillPath = useDrillPath();
  const [experiment, setExperiment] = useState<Experiment>();
  const latest = useQuery('getLatestSweep', [{ entityRef, environment }]);
  const forbidden = useResilience(entityRef).data?.forbidden;
  const prepare = useAction(async api => {
    const offer = await api.getSweepOffer({ entityRef, environment });
    if (!offer.experiment) throw new Error(offer.forbidden ?? offer.problem);
    setExperiment(offer.experiment);
  });
  return (
    <Section
      title="Sweep"
      description="Every fault on every call behind its routes, in one short run that touches only its own requests."
      actions={
        <Button
          variant="secondary"
          isDisabled={!!forbidden}
          isPending={prepare.isPending}
          onPress={() => prepare.run()}
        >
          Sweep all calls
        </Button>
      }
    >
      <FailureAlert title="It cannot be swept" error={prepare.error} />
      <Loaded query={latest} what="the last sweep">
        {({ report }) =>
          report?.sweep && (
            <>
              <Text>
                {report.summary} <Timestamp at={report.endedAt!} /> in{' '}
                {report.environment}.{' '}
                <Link href={drillPath(report.id)}>See its report</Link>
              </Text>
              <SweepGrid sweep={report.sweep} />
            </>
          )
        }
      </Loaded>
      {experiment && (
        <SweepDialog
          experiment={experiment}
          onClose={() => setExperiment(undefined)}
        />
      )}
    </Section>
  );
}
