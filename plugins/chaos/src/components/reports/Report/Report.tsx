import { Alert, Grid, Link } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { useSamples } from '../../../hooks/useSamples';
import { useServicePath } from '../../../hooks/useServicePath';
import { useTranslate } from '../../../translations';
import { CheckList, Fold, Section, Sentences, Stack } from '../../common';
import { DiagnosisCards } from '../../diagnosis/DiagnosisCards';
import { DrillChart } from '../../drills/DrillChart';
import { StepsCard } from '../../drills/StepsCard';
import { EdgesCard } from '../../findings/EdgesCard';
import { PreviousRunCard } from '../../findings/PreviousRunCard';
import { BoundsCard } from '../BoundsCard';
import { ComparisonCard } from '../ComparisonCard';
import { CoverageCard } from '../CoverageCard';
import { ExperimentCard } from '../ExperimentCard';
import { ProofCard } from '../ProofCard';
import { ReachCard } from '../ReachCard';
import { RoutesCard } from '../RoutesCard';
import { VerdictCard } from '../VerdictCard';
import { SweepResults } from '../../sweeps/SweepResults';

function Preflight({ drill }: { drill: DrillReport }): JSX.Element | null {
  const t = useTranslate();
  const { preflight } = drill;
  if (preflight.length === 0) return null;
  const checks = <CheckList checks={preflight} />;
  return (
    <Section title={t('reports.report.preFlight')}>
      {preflight.every(check => check.passed) ? (
        <Fold
          title={t('reports.report.allChecksPassed', {
            count: preflight.length,
          })}
        >
          {checks}
        </Fold>
      ) : (
        checks
      )}
    </Section>
  );
}

/** A finished drill. Each card leaves itself out where the drill did not get that far. */
export function Report({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
  const servicePath = useServicePath();
  const samples = useSamples(drill);
  const { outstanding, recommendations, notes, sweep } = drill;
  const hasMeasurements = drill.experiment.fault.type !== 'sweep';
  return (
    <>
      <VerdictCard drill={drill} />
      {outstanding && (
        <Alert
          icon
          status="danger"
          title={outstanding.message}
          description={t('reports.report.whatToDo', {
            remedy: outstanding.remedy,
          })}
        />
      )}
      <StepsCard drill={drill} now={samples.data?.at(-1)?.at} />
      {sweep && <SweepResults sweep={sweep} />}
      {hasMeasurements && (drill.baseline || Boolean(samples.data?.length)) && (
        <DrillChart drill={drill} samples={samples} />
      )}
      {recommendations.length > 0 && (
        <Section title={t('reports.report.recommendations')}>
          <Sentences items={recommendations} />
          {drill.hypothesisHeld === false && (
            <Link href={servicePath(drill.entityRef)}>
              {t('reports.report.seeFindings', { service: drill.service })}
            </Link>
          )}
        </Section>
      )}
      {hasMeasurements && drill.injection && (
        <Grid.Root columns={{ initial: '1', md: '2' }} gap="4">
          <Stack>
            <BoundsCard drill={drill} />
            <ComparisonCard drill={drill} />
            <PreviousRunCard drill={drill} />
            <EdgesCard drill={drill} />
          </Stack>
          <Stack>
            <RoutesCard drill={drill} />
            <ProofCard drill={drill} />
          </Stack>
        </Grid.Root>
      )}
      {hasMeasurements && drill.injection && <ReachCard drill={drill} />}
      {hasMeasurements && <ExperimentCard experiment={drill.experiment} />}
      <CoverageCard drill={drill} />
      <DiagnosisCards drill={drill} />
      <Preflight drill={drill} />
      {notes.length > 0 && (
        <Section title={t('reports.report.notes')}>
          <Sentences items={notes} />
        </Section>
      )}
    </>
  );
}
