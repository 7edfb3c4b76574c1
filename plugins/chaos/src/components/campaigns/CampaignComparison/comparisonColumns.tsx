import { Text } from '@backstage/ui';
import { Estimate, MeasureComparison } from '@faultline/plugin-chaos-common';
import {
  formatMs,
  formatScore,
  formatSeconds,
  formatShare,
} from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { DataColumn, Hint, Pill, Stack } from '../../common';
import { DotPlot } from '../DotPlot';

export type Tested = MeasureComparison & {
  test: NonNullable<MeasureComparison['test']>;
};

const FORMATS = {
  share: formatShare,
  ms: formatMs,
  seconds: formatSeconds,
  score: formatScore,
};

const formatP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

function estimateCell(
  { value, interval }: Estimate,
  format: (value: number) => string,
  note = '',
): JSX.Element {
  return (
    <Stack gap="0">
      <Text>
        {format(value)}
        {note}
      </Text>
      {interval && <Hint>{interval.map(format).join(' to ')}</Hint>}
    </Stack>
  );
}

function outcomeCell({ test, better }: Tested): JSX.Element {
  if (!test.significant) return <Pill>Not significant</Pill>;
  const isBetter = test.cliffsDelta.value > 0 === (better === 'higher');
  return (
    <Pill tone={isBetter ? 'success' : 'danger'}>
      {isBetter ? 'This is better' : 'This is worse'}
    </Pill>
  );
}

export const comparisonColumns: DataColumn<Tested>[] = [
  {
    title: 'Measure',
    width: 150,
    isRowHeader: true,
    cell: ({ label, centre, values }) => (
      <Stack gap="0">
        <Text>{label}</Text>
        <Hint>
          {toLabel(centre)}; n = {values[0].length} and {values[1].length}
        </Hint>
      </Stack>
    ),
  },
  {
    title: 'Runs',
    cell: ({ values, unit }) => (
      <DotPlot
        rows={[
          { label: 'Other', values: values[0], tone: 'neutral' },
          { label: 'This', values: values[1], tone: 'info' },
        ]}
        format={FORMATS[unit]}
        leastMax={unit === 'share' || unit === 'score' ? 1 : 0}
      />
    ),
  },
  {
    title: 'Other',
    width: 125,
    cell: ({ test, unit }) => estimateCell(test.first, FORMATS[unit]),
  },
  {
    title: 'This',
    width: 125,
    cell: ({ test, unit }) => estimateCell(test.second, FORMATS[unit]),
  },
  {
    title: "Cliff's delta",
    width: 135,
    cell: ({ test }) =>
      estimateCell(test.cliffsDelta, formatScore, `, ${test.effect}`),
  },
  {
    title: 'Corrected p',
    width: 125,
    cell: ({ test }) => (
      <Stack gap="0">
        <Text>{formatP(test.correctedP)}</Text>
        <Hint>
          U {test.u}, p {formatP(test.p)}
        </Hint>
      </Stack>
    ),
  },
  { title: 'Difference', width: 135, cell: outcomeCell },
];
