import { Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Hint, Pill, Section, Stack, Wrap } from '../../common';

export function EdgesCard({
  drill: { edges = [] },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  if (edges.length === 0) return null;
  return (
    <Section
      title={t('findings.edgesCard.edges')}
      description={t('findings.edgesCard.description')}
    >
      {edges.map(({ dependent, dependency, held, message }) => (
        <Stack key={dependent} gap="1">
          <Wrap justify="between">
            <Text weight="bold">
              {dependent} → {dependency}
            </Text>
            <Pill tone={held ? 'success' : 'danger'}>
              {held
                ? t('findings.edgesCard.held')
                : t('findings.edgesCard.hard')}
            </Pill>
          </Wrap>
          <Hint>{message}</Hint>
        </Stack>
      ))}
    </Section>
  );
}
