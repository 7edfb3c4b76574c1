import { Button, Text } from '@backstage/ui';
import { GateRequirement, Series } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import {
  Bar,
  FailureAlert,
  FormDialog,
  Hint,
  Prose,
  Sentences,
  Stack,
  Wrap,
} from '../../common';

function Progress({ series }: { series: Series }): JSX.Element {
  const t = useTranslate();
  const { id, plan, steps, stopping } = series;
  const stop = useAction(api => api.stopSeries(id));
  const total = plan.experiments.length;
  return (
    <Stack gap="2">
      <Wrap justify="between">
        <Text role="status">
          {t('findings.gateCard.progress', {
            step: Math.max(steps.length, 1),
            total,
            title: steps.at(-1)?.title ?? '',
          })}
        </Text>
        <Button
          destructive
          isPending={stop.isPending || stopping}
          onPress={() => stop.run()}
        >
          {t('findings.gateCard.stop')}
        </Button>
      </Wrap>
      <Bar
        share={steps.filter(step => step.verdict).length / total}
        tone="info"
      />
      <FailureAlert
        title={t('series.seriesItem.couldNotStopSeries')}
        error={stop.error}
      />
    </Stack>
  );
}

/** The button that runs what a gate lacks, or the progress of that. */
export function GateRun({
  entityRef,
  lacking,
  forbidden,
}: {
  entityRef: string;
  lacking: GateRequirement[];
  forbidden?: string;
}): JSX.Element | null {
  const t = useTranslate();
  const [{ environment }] = useUrlState();
  const [isAsking, setAsking] = useState(false);
  const last = useQuery('getSeries', [{ entityRef }], WATCH).data?.items.find(
    ({ plan }) => plan.kind === 'gate',
  );
  if (last?.state === 'running') return <Progress series={last} />;
  if (lacking.length === 0) return null;
  const skipped = last?.plan.kind === 'gate' ? last.plan.skipped : [];
  return (
    <Stack gap="2">
      <Wrap>
        <Button isDisabled={!!forbidden} onPress={() => setAsking(true)}>
          {t('findings.gateCard.run')}
        </Button>
      </Wrap>
      {forbidden && (
        <Hint>
          <Prose>{forbidden}</Prose>
        </Hint>
      )}
      {skipped.map(({ title, reason }) => (
        <Hint key={title}>
          {t('findings.gateCard.leftOut', { title, reason })}
        </Hint>
      ))}
      {isAsking && (
        <FormDialog
          title={t('findings.gateCard.runQuestion')}
          label={t('findings.gateCard.start')}
          perform={api =>
            api.startSeries({ kind: 'gate', entityRef, environment })
          }
          onClose={() => setAsking(false)}
        >
          <Text>
            {environment
              ? t('findings.gateCard.runsIn', { environment })
              : t('findings.gateCard.runs')}
          </Text>
          <Sentences items={lacking.map(({ title }) => title)} />
          <Text>{t('findings.gateCard.consequence')}</Text>
        </FormDialog>
      )}
    </Stack>
  );
}
