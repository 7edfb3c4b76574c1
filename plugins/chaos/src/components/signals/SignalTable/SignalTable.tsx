import { Button } from '@backstage/ui';
import {
  FoundMetric,
  ServiceSignal,
  SignalDiscovery,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, DataTable, Hint, Pill, Stack } from '../../common';
import { CorrectionDialog } from '../CorrectionDialog';

const STATE_TONES = {
  measured: 'success',
  idle: 'neutral',
  unrecognised: 'warning',
  stale: 'danger',
} as const;

function detailsOf(
  t: Translate,
  { writer, histogram, statusLabels, routeLabels }: FoundMetric,
): string {
  return [
    writer
      ? t('signals.signalTable.fromWriter', { writer })
      : t('signals.signalTable.foundByItsShape'),
    statusLabels.length > 0 &&
      t('signals.signalTable.statusIn', {
        statusLabels: statusLabels.join(', '),
      }),
    routeLabels.length > 0
      ? t('signals.signalTable.routeIn', {
          routeLabels: routeLabels.join(', '),
        })
      : t('signals.signalTable.noRoute'),
    histogram
      ? t('signals.signalTable.latencyIn', { histogram })
      : t('signals.signalTable.noLatency'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function Found({ signal }: { signal: ServiceSignal }): JSX.Element {
  const t = useTranslate();
  const { state, metrics, message, remedy, confirmation, correction } = signal;
  const isRead = state === 'measured' || state === 'idle';
  return (
    <Stack gap="1">
      {isRead &&
        metrics.map(metric => (
          <div key={metric.counter}>
            <code>{metric.counter}</code>
            <Hint>
              {detailsOf(
                t,
                correction?.counter === metric.counter
                  ? {
                      ...metric,
                      writer: t('signals.signalTable.itsOwnersCorrection'),
                    }
                  : metric,
              )}
            </Hint>
          </div>
        ))}
      {!(isRead && metrics.length > 0) && <div>{message}</div>}
      {remedy && <Hint>{t('signals.signalTable.whatToDo', { remedy })}</Hint>}
      {isRead && confirmation && (
        <Hint>
          {t('signals.signalTable.itCountedRequestsWhile', {
            count: confirmation.counted,
            sent: confirmation.sent,
          })}
        </Hint>
      )}
    </Stack>
  );
}

/** What a source has for each service. With an environment, an owner can correct it there. */
export function SignalTable({
  signals,
  environment,
}: {
  signals: SignalDiscovery;
  environment?: string;
}): JSX.Element {
  const t = useTranslate();
  const [corrected, setCorrected] = useState<ServiceSignal>();
  const { services, path, timing } = signals;
  const columns: DataColumn<ServiceSignal>[] = [
    {
      title: t('signals.signalTable.service'),
      isRowHeader: true,
      width: 160,
      cell: ({ service }) => service,
    },
    {
      title: t('signals.signalTable.state'),
      width: 130,
      cell: ({ state, synthetic }) => (
        <Pill tone={STATE_TONES[state]}>
          {synthetic && state === 'measured'
            ? t('signals.signalTable.probed')
            : t(`labels.signalState.${state}`)}
        </Pill>
      ),
    },
    {
      title: t('signals.signalTable.requestsAreCountedBy'),
      cell: signal => <Found signal={signal} />,
    },
  ];
  const correcting: DataColumn<ServiceSignal> = {
    title: t('signals.signalTable.correction'),
    width: 110,
    cell: signal =>
      (signal.choices.length > 0 || signal.correction) && (
        <Button
          variant="secondary"
          aria-label={t('signals.signalTable.changeSignalsOf', {
            service: signal.service,
          })}
          onPress={() => setCorrected(signal)}
        >
          {t('signals.signalTable.change')}
        </Button>
      ),
  };
  return (
    <Stack gap="2">
      <DataTable
        label={t('signals.signalTable.signals')}
        columns={environment ? [...columns, correcting] : columns}
        items={services}
        keyOf={({ service }) => service}
        minWidth={560}
      />
      <Hint>
        {path &&
          `${t('signals.signalTable.callsAcrossFault', {
            counter: path.counter,
          })} `}
        {timing.delaySeconds
          ? t('signals.signalTable.freshCountsComeEvery', {
              lagSeconds: formatSeconds(timing.lagSeconds),
              delaySeconds: formatSeconds(timing.delaySeconds),
            })
          : t('signals.signalTable.freshCountsComeEveryLag', {
              lagSeconds: formatSeconds(timing.lagSeconds),
            })}
        {environment && ` ${t('signals.signalTable.eachDrillChecksAll')}`}
      </Hint>
      {corrected && environment && (
        <CorrectionDialog
          signal={corrected}
          environment={environment}
          onClose={() => setCorrected(undefined)}
        />
      )}
    </Stack>
  );
}
