import { Grid, Text } from '@backstage/ui';
import { Campaign } from '@faultline/plugin-chaos-common';
import { toLabel } from '../../../format/words';
import { Hint, Pill, Prose, Section, Stack, TabLink, Wrap } from '../../common';

const namesOf = (runs: number[]): string =>
  `${runs.length > 1 ? 'Runs' : 'Run'} ${runs.join(', ')}`;

/** What a campaign showed of the system, and of the constraints. */
export function LessonsCard({
  campaign: { summary, suggestions },
}: {
  campaign: Campaign;
}): JSX.Element {
  return (
    <Grid.Root columns={{ initial: '1', md: '2' }} gap="4">
      <Section
        title="Findings"
        actions={<TabLink to="findings">All findings</TabLink>}
      >
        {summary.findings.length === 0 && (
          <Hint>No run has shown a weakness.</Hint>
        )}
        {summary.findings.map(({ key, title, service, runs }) => (
          <Stack key={key} gap="0">
            <Text>{title}</Text>
            <Hint>
              {service} · {namesOf(runs)}
            </Hint>
          </Stack>
        ))}
      </Section>
      <Section
        title="Suggested changes to the constraints"
        description="Nothing is changed for you."
      >
        {suggestions.length === 0 && (
          <Hint>No run was refused, aborted at once or without effect.</Hint>
        )}
        {suggestions.map(({ cause, path, value, message, runs }) => (
          <Stack key={`${cause} ${path} ${message}`} gap="1">
            <Wrap>
              <Pill>{toLabel(cause)}</Pill>
              {path && (
                <Text
                  weight="bold"
                  style={{
                    fontFamily: 'var(--bui-font-monospace)',
                    overflowWrap: 'anywhere',
                  }}
                >
                  {value === undefined ? path : `${path}: ${value}`}
                </Text>
              )}
            </Wrap>
            <Text>
              <Prose>{message}</Prose>
            </Text>
            <Hint>{namesOf(runs)}</Hint>
          </Stack>
        ))}
      </Section>
    </Grid.Root>
  );
}
