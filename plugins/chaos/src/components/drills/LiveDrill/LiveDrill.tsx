import { Alert, Flex, Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { useEffect, useRef } from 'react';
import { useSamples } from '../../../hooks/useSamples';
import { useTranslate } from '../../../translations';
import { Figures, Prose, Section } from '../../common';
import { DrillChart } from '../DrillChart';
import { StageSteps } from '../StageSteps';
import { StepsCard } from '../StepsCard';
import { liveFigures } from './liveFigures';
import { SweepResults } from '../../sweeps/SweepResults';

export function LiveDrill({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
  const samples = useSamples(drill);
  const latest = samples.data?.at(-1);
  const view = useRef<HTMLDivElement>(null);
  // An entity's header would leave the chart below the edge of a laptop's screen.
  useEffect(() => {
    view.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <Flex
      ref={view}
      direction="column"
      gap="4"
      style={{ minHeight: 'min(600px, 100vh - 120px)' }}
    >
      {drill.stopReason && (
        <Alert
          role="alert"
          icon
          status="warning"
          title={t('drills.liveDrill.stoppedEarly')}
          description={<Prose>{drill.stopReason.message}</Prose>}
        />
      )}
      <Section
        title={t('drills.liveDrill.progress')}
        description={<Text role="status">{drill.summary}</Text>}
      >
        <StageSteps drill={drill} />
        {latest && <Figures figures={liveFigures(t, drill, latest)} />}
      </Section>
      <StepsCard drill={drill} now={latest?.at} />
      {drill.experiment.fault.type === 'sweep' ? (
        drill.sweep && <SweepResults sweep={drill.sweep} />
      ) : (
        <DrillChart drill={drill} samples={samples} />
      )}
    </Flex>
  );
}
