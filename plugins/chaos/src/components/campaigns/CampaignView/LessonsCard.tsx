import { Grid, Text } from '@backstage/ui';
import { Campaign } from '@faultline/plugin-chaos-common';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Pill, Prose, Section, Stack, TabLink, Wrap } from '../../common';

const namesOf = (t: Translate, runs: number[]): string =>
  `${
    runs.length > 1
      ? t('campaigns.lessonsCard.runs')
      : t('campaigns.lessonsCard.run')
  } ${runs.join(', ')}`;

/** What a campaign showed of the system, and of the constraints. */
export function LessonsCard({
  campaign: { summary, suggestions },
}: {
  campaign: Campaign;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Grid.Root columns={{ initial: '1', md: '2' }} gap="4">
      <Section
        title={t('campaigns.lessonsCard.findings')}
        actions={
          <TabLink to="findings">
            {t('campaigns.lessonsCard.allFindings')}
          </TabLink>
        }
      >
        {summary.findings.length === 0 && (
          <Hint>{t('campaigns.lessonsCard.noRunHasShownWeakness')}</Hint>
        )}
        {summary.findings.map(({ key, title, service, runs }) => (
          <Stack key={key} gap="0">
            <Text>{title}</Text>
            <Hint>
              {service} · {namesOf(t, runs)}
            </Hint>
          </Stack>
        ))}
      </Section>
      <Section
        title={t('campaigns.lessonsCard.suggestedChangesToConstraints')}
        description={t('campaigns.lessonsCard.description')}
      >
        {suggestions.length === 0 && (
          <Hint>{t('campaigns.lessonsCard.noRunWasRefused')}</Hint>
        )}
        {suggestions.map(({ cause, path, value, message, runs }) => (
          <Stack key={`${cause} ${path} ${message}`} gap="1">
            <Wrap>
              <Pill>{t(`labels.lessonCause.${cause}`)}</Pill>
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
            <Hint>{namesOf(t, runs)}</Hint>
          </Stack>
        ))}
      </Section>
    </Grid.Root>
  );
}
