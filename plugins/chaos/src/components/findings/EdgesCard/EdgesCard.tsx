import { Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { Hint, Pill, Section, Stack, Wrap } from '../../common';

export function EdgesCard({
  drill: { edges = [] },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  if (edges.length === 0) return null;
  return (
    <Section
      title="Edges"
      description="Each judged at its own dependent, on the requests that met the fault."
    >
      {edges.map(({ dependent, dependency, held, message }) => (
        <Stack key={dependent} gap="1">
          <Wrap justify="between">
            <Text weight="bold">
              {dependent} → {dependency}
            </Text>
            <Pill tone={held ? 'success' : 'danger'}>
              {held ? 'Held' : 'Hard'}
            </Pill>
          </Wrap>
          <Hint>{message}</Hint>
        </Stack>
      ))}
    </Section>
  );
}
