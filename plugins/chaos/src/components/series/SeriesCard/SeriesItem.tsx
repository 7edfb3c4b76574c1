import { Button, Flex, Link, Text } from '@backstage/ui';
import { Series, SeriesStep } from '@faultline/plugin-chaos-common';
import { VERDICT_TONES } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import {
  FailureAlert,
  Hint,
  Pill,
  Prose,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';

const TONES = {
  running: 'info',
  finished: 'neutral',
  stopped: 'warning',
} as const;

function Step({
  step: { title, drillId, verdict, summary, edges },
}: {
  step: SeriesStep;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  return (
    <Flex justify="between" align="start" gap="2">
      <Stack gap="0">
        {drillId ? (
          <Link href={drillPath(drillId)}>{title}</Link>
        ) : (
          <Text>{title}</Text>
        )}
        {verdict && (
          <Hint>{edges?.length === 1 ? edges[0].message : summary}</Hint>
        )}
      </Stack>
      <Pill tone={verdict ? VERDICT_TONES[verdict] : 'info'}>
        {t(`labels.state.${verdict ?? 'running'}`)}
      </Pill>
    </Flex>
  );
}

export function SeriesItem({ series }: { series: Series }): JSX.Element {
  const t = useTranslate();
  const { id, title, state, plan, steps } = series;
  const stop = useAction(api => api.stopSeries(id));
  return (
    <Flex
      role="article"
      aria-label={title}
      direction="column"
      gap="3"
      pt="4"
      style={{ borderTop: '1px solid var(--bui-border-1)' }}
    >
      <Wrap justify="between">
        <Stack gap="1">
          <Wrap>
            <Pill tone={TONES[state]}>
              {series.stopping
                ? t('series.seriesItem.stopping')
                : t(`labels.state.${state}`)}
            </Pill>
            <Text as="h3" weight="bold">
              {title}
            </Text>
          </Wrap>
          <Hint>
            {t('series.seriesItem.ofAtMostDrills', {
              steps: steps.length,
              count: plan.experiments.length,
            })}{' '}
            · {series.environment} ·{' '}
            {t('series.seriesItem.startedBy', {
              startedBy: shortName(series.startedBy),
              when: <Timestamp at={series.createdAt} />,
            })}
          </Hint>
        </Stack>
        {state === 'running' && (
          <Button
            destructive
            isPending={stop.isPending}
            onPress={() => stop.run()}
          >
            {t('series.seriesItem.stopSeries')}
          </Button>
        )}
      </Wrap>
      <FailureAlert
        title={t('series.seriesItem.couldNotStopSeries')}
        error={stop.error}
      />
      {state !== 'running' && (
        <Text weight="bold">
          <Prose>{series.summary}</Prose>
        </Text>
      )}
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
      {plan.kind === 'gate' &&
        plan.skipped.map(({ title: dependency, reason }) => (
          <Hint key={dependency}>
            {t('series.seriesItem.isLeftOut', {
              dependency: `"${dependency}"`,
              reason,
            })}
          </Hint>
        ))}
      {plan.kind === 'dependencies' &&
        plan.skipped.map(({ dependency, reason }) => (
          <Hint key={dependency}>
            {t('series.seriesItem.isLeftOut', { dependency, reason })}
          </Hint>
        ))}
    </Flex>
  );
}
