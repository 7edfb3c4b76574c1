import { Text } from '@backstage/ui';
import { SweepFinding, SweepResult } from '@faultline/plugin-chaos-common';
import { countOf } from '../../../format/words';
import { Code, Figures, Fold, Section, Sentences, Stack } from '../../common';
import { CallTrace } from '../CallTrace';
import { SweepGrid } from '../SweepGrid';
import { edgeName } from '../words';

function Findings(props: {
  title: string;
  findings: SweepFinding[];
}): JSX.Element | null {
  if (props.findings.length === 0) return null;
  return (
    <Section title={props.title}>
      <Stack gap="2">
        {props.findings.map(
          ({ title, isNew, evidence, remedy, trace, replay }) => (
            <Fold key={title} title={isNew ? `New: ${title}` : title}>
              <Stack gap="3">
                <Text>{evidence}</Text>
                <Text>What to do: {remedy}</Text>
                <CallTrace trace={trace} />
                <Code text={replay} name="the command that replays it" />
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
  const { counts, findings, routes, notes } = sweep;
  const together = routes.flatMap(({ name, breakingSets }) =>
    breakingSets
      .filter(set => set.length > 1)
      .map(
        set =>
          `${name} breaks when ${set
            .map(edgeName)
            .join(' and ')} fail together.`,
      ),
  );
  return (
    <>
      <Section title="Routes against dependencies">
        <Figures
          figures={[
            {
              label: 'Cases run',
              value: `${counts.cases}`,
              note: `of ${counts.space} possible`,
            },
            {
              label: 'Control group',
              value: `${counts.controlFailures} failed`,
              note: `of ${countOf(counts.controls, 'request')} with no fault`,
            },
            { label: 'Time', value: `${Math.round(sweep.seconds)} s` },
          ]}
        />
        <SweepGrid sweep={sweep} />
        {together.length + notes.length > 0 && (
          <Sentences items={[...together, ...notes]} isSmall />
        )}
      </Section>
      <Findings
        title="Weaknesses"
        findings={findings.filter(each => each.weakness)}
      />
      <Findings
        title="Worth knowing"
        findings={findings.filter(each => !each.weakness)}
      />
    </>
  );
}
