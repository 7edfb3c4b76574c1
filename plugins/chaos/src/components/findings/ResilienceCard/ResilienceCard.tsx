import { Link, Text } from '@backstage/ui';
import { Pass } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { faultLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useResilience } from '../../../hooks/useResilience';
import { useTranslate } from '../../../translations';
import {
  Bar,
  Fold,
  Hint,
  Loaded,
  Pill,
  Prose,
  Section,
  Sentences,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';

function toneOf(score: number): Tone {
  if (score >= 67) return 'success';
  return score >= 33 ? 'warning' : 'danger';
}

function PassLine({ pass }: { pass: Pass }): JSX.Element {
  const t = useTranslate();
  const { drillId, faultType, dependency, environment, at, stale } = pass;
  return (
    <Stack gap="0">
      <Wrap justify="between">
        <Link href={useDrillPath()(drillId)}>
          {dependency
            ? t('findings.resilienceCard.towards', {
                fault: faultLabel(t, faultType),
                dependency,
              })
            : faultLabel(t, faultType)}
        </Link>
        <Pill tone={stale ? 'warning' : 'success'}>
          {stale
            ? t('findings.resilienceCard.stale')
            : t('findings.resilienceCard.fresh')}
        </Pill>
      </Wrap>
      <Hint>
        {t('findings.resilienceCard.whereAndWhen', {
          environment,
          when: <Timestamp at={at} />,
        })}
        {stale && (
          <>
            : <Prose>{stale}</Prose>
          </>
        )}
      </Hint>
    </Stack>
  );
}

export function ResilienceCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Section
      title={t('findings.resilienceCard.resilience')}
      description={t('findings.resilienceCard.description')}
    >
      <Loaded
        query={useResilience(entityRef)}
        what={t('findings.resilienceCard.what')}
      >
        {({ score, passes }) => (
          <>
            <Stack gap="2">
              <Text variant="title-small" weight="bold">
                {t('findings.resilienceCard.score', { score: score.value })}
              </Text>
              <Bar share={score.value / 100} tone={toneOf(score.value)} />
            </Stack>
            <Sentences items={score.details} isSmall />
            {passes.length > 0 && (
              <Fold
                title={t('findings.resilienceCard.freshPasses', {
                  fresh: passes.filter(pass => !pass.stale).length,
                  total: passes.length,
                })}
              >
                <Stack gap="3">
                  {passes.map(pass => (
                    <PassLine key={pass.drillId} pass={pass} />
                  ))}
                </Stack>
              </Fold>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
