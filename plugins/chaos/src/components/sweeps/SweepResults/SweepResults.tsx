import { Text } from '@backstage/ui';
import { SweepFinding, SweepResult } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Code, Figures, Fold, Section, Sentences, Stack } from '../../common';
import { CallTrace } from '../CallTrace';
import { SweepGrid } from '../SweepGrid';
import { edgeName } from '../words';

function Findings(props: {
  title: string;
  findings: SweepFinding[];
}): JSX.Element | null {
  const t = useTranslate();
  if (props.findings.length === 0) return null;
  return (
    <Section title={props.title}>
      <Stack gap="2">
        {props.findings.map(
          ({ title, isNew, evidence, remedy, trace, replay }) => (
            <Fold
              key={title}
              title={isNew ? t('sweeps.sweepResults.new', { title }) : title}
            >
              <Stack gap="3">
                <Text>{evidence}</Text>
                <Text>{t('sweeps.sweepResults.whatToDo', { remedy })}</Text>
                <CallTrace trace={trace} />
                <Code
                  text={replay}
                  name={t('sweeps.sweepResults.commandThatReplaysIt')}
                />
              </Stack>
            </Fold>
          ),
        )}
      </Stack>
    </Section>
  );
}

/** All that a sweep has found, while it runs and afterwards. */
export function SweepResults({ sweep }: { sweep: SweepResult }): JSX.Element {
  const t = useTranslate();
  const { counts, findings, routes, notes } = sweep;
  const together = routes.flatMap(({ name, breakingSets }) =>
    breakingSets
      .filter(set => set.length > 1)
      .map(set =>
        t('sweeps.sweepResults.breaksWhenFailTogether', {
          name,
          calls: set
            .map(edgeName)
            .reduce((first, second) => t('common.and', { first, second })),
        }),
      ),
  );
  return (
    <>
      <Section title={t('sweeps.sweepResults.routesAgainstDependencies')}>
        <Figures
          figures={[
            {
              label: t('sweeps.sweepResults.casesRun'),
              value: `${counts.cases}`,
              note: t('sweeps.sweepResults.casesRunNote', {
                space: counts.space,
              }),
            },
            {
              label: t('sweeps.sweepResults.controlGroup'),
              value: t('sweeps.sweepResults.failed', {
                controlFailures: counts.controlFailures,
              }),
              note: t('sweeps.sweepResults.controlGroupNote', {
                count: counts.controls,
              }),
            },
            {
              label: t('sweeps.sweepResults.time'),
              value: t('sweeps.sweepResults.seconds', {
                seconds: Math.round(sweep.seconds),
              }),
            },
          ]}
        />
        <SweepGrid sweep={sweep} />
        {together.length + notes.length > 0 && (
          <Sentences items={[...together, ...notes]} isSmall />
        )}
      </Section>
      <Findings
        title={t('sweeps.sweepResults.weaknesses')}
        findings={findings.filter(each => each.weakness)}
      />
      <Findings
        title={t('sweeps.sweepResults.worthKnowing')}
        findings={findings.filter(each => !each.weakness)}
      />
    </>
  );
}
