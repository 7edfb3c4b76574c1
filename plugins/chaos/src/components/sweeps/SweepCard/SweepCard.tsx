import { Button, Link, Text } from '@backstage/ui';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery } from '../../../hooks/useQuery';
import { useResilience } from '../../../hooks/useResilience';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { FailureAlert, Loaded, Section, Timestamp } from '../../common';
import { SweepDialog } from '../SweepDialog';
import { SweepGrid } from '../SweepGrid';
import { Experiment } from '@faultline/plugin-chaos-common';

export function SweepCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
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
      title={t('sweeps.sweepCard.sweep')}
      description={t('sweeps.sweepCard.description')}
      actions={
        <Button
          variant="secondary"
          isDisabled={!!forbidden}
          isPending={prepare.isPending}
          onPress={() => prepare.run()}
        >
          {t('sweeps.sweepCard.sweepAllCalls')}
        </Button>
      }
    >
      <FailureAlert
        title={t('sweeps.sweepCard.itCannotBeSwept')}
        error={prepare.error}
      />
      <Loaded query={latest} what={t('sweeps.sweepCard.what')}>
        {({ report }) =>
          report?.sweep && (
            <>
              <Text>
                {t('sweeps.sweepCard.lastSweep', {
                  summary: report.summary,
                  when: <Timestamp at={report.endedAt!} />,
                  environment: report.environment,
                  link: (
                    <Link href={drillPath(report.id)}>
                      {t('sweeps.sweepCard.seeItsReport')}
                    </Link>
                  ),
                })}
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
