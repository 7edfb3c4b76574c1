import { Contribution, Detection } from '@faultline/plugin-chaos-common';
import { formatSeconds, formatShare } from '../../../format/numbers';
import {
  DataColumn,
  DataTable,
  Figures,
  Hint,
  Section,
  Sentences,
  Topic,
} from '../../common';

const KINDS = { metrics: 'Metrics', logs: 'Logs', traces: 'Traces' };

const COLUMNS: DataColumn<Contribution>[] = [
  { title: 'Signal', isRowHeader: true, cell: ({ kind }) => KINDS[kind] },
  {
    title: 'Changed',
    cell: ({ changed, series }) =>
      series ? `${changed} of ${series}` : <Hint>none to watch</Hint>,
  },
  {
    title: 'By itself',
    cell: ({ seconds }) =>
      seconds === null ? 'no' : `after ${formatSeconds(seconds)}`,
  },
  { title: 'Evidence', cell: ({ share }) => formatShare(share) },
];

export function DetectionCard({
  detection,
}: {
  detection: Detection;
}): JSX.Element {
  const { seconds, anomalous, contributions, falseAlarms } = detection;
  return (
    <Section
      title="Detection"
      description="When the signals showed a change that the load does not explain."
    >
      <Figures
        figures={[
          {
            label: 'Time to detect',
            value: seconds === null ? 'Not detected' : formatSeconds(seconds),
            note:
              falseAlarms > 0
                ? 'It also raised an alarm before the fault.'
                : undefined,
          },
          { label: 'Anomalous services', value: `${anomalous.length}` },
        ]}
      />
      {seconds === null && (
        <Hint>
          The detector is not shown the faulted path, which would give the
          target away. A fault that shows only there, however clearly, is not
          detected.
        </Hint>
      )}
      <DataTable
        label="What each kind of signal contributed"
        columns={COLUMNS}
        items={contributions}
        keyOf={({ kind }) => kind}
      />
      {anomalous.length > 0 && (
        <Topic title="Signals that changed">
          <Sentences
            items={anomalous.map(
              each =>
                `At ${each.service}, from ${formatSeconds(
                  each.seconds,
                )}: ${each.signals.join(', ')}`,
            )}
          />
        </Topic>
      )}
    </Section>
  );
}
