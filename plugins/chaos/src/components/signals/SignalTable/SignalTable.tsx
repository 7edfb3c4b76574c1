import { Button } from '@backstage/ui';
import {
  FoundMetric,
  ServiceSignal,
  SignalDiscovery,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { DataColumn, DataTable, Hint, Pill, Stack } from '../../common';
import { CorrectionDialog } from '../CorrectionDialog';

const STATE_TONES = {
  measured: 'success',
  idle: 'neutral',
  unrecognised: 'warning',
  stale: 'danger',
} as const;

function detailsOf({
  writer,
  histogram,
  statusLabels,
  routeLabels,
}: FoundMetric): string {
  return [
    writer ? `From ${writer}` : 'Found by its shape',
    statusLabels.length > 0 && `status in ${statusLabels.join(', ')}`,
    routeLabels.length > 0 ? `route in ${routeLabels.join(', ')}` : 'no route',
    histogram ? `latency in ${histogram}` : 'no latency',
  ]
    .filter(Boolean)
    .join(' · ');
}

function Found({ signal }: { signal: ServiceSignal }): JSX.Element {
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
                correction?.counter === metric.counter
                  ? { ...metric, writer: "its owner's correction" }
                  : metric,
              )}
            </Hint>
          </div>
        ))}
      {!(isRead && metrics.length > 0) && <div>{message}</div>}
      {remedy && <Hint>What to do: {remedy}</Hint>}
      {isRead && confirmation && (
        <Hint>
          It counted {confirmation.counted} requests while the baseline sent{' '}
          {confirmation.sent}.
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
  const [corrected, setCorrected] = useState<ServiceSignal>();
  const { services, path, timing } = signals;
  const columns: DataColumn<ServiceSignal>[] = [
    {
      title: 'Service',
      isRowHeader: true,
      width: 160,
      cell: ({ service }) => service,
    },
    {
      title: 'State',
      width: 130,
      cell: ({ state, synthetic }) => (
        <Pill tone={STATE_TONES[state]}>
          {synthetic && state === 'measured' ? 'Probed' : toLabel(state)}
        </Pill>
      ),
    },
    {
      title: 'Requests are counted by',
      cell: signal => <Found signal={signal} />,
    },
  ];
  const correcting: DataColumn<ServiceSignal> = {
    title: 'Correction',
    width: 110,
    cell: signal =>
      (signal.choices.length > 0 || signal.correction) && (
        <Button
          variant="secondary"
          aria-label={`Change the signals of ${signal.service}`}
          onPress={() => setCorrected(signal)}
        >
          Change
        </Button>
      ),
  };
  return (
    <Stack gap="2">
      <DataTable
        label="Signals"
        columns={environment ? [...columns, correcting] : columns}
        items={services}
        keyOf={({ service }) => service}
        minWidth={560}
      />
      <Hint>
        {path && `Calls across the fault are counted by ${path.counter}. `}
        Fresh counts come every {formatSeconds(timing.lagSeconds)}
        {timing.delaySeconds
          ? `, ${formatSeconds(timing.delaySeconds)} late`
          : ''}
        .
        {environment &&
          " Each drill checks all this against its baseline's own requests."}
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
