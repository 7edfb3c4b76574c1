import { Text } from '@backstage/ui';
import { Estimate, MeasureComparison } from '@faultline/plugin-chaos-common';
import {
  formatMs,
  formatScore,
  formatSeconds,
  formatShare,
} from '../../../format/numbers';
import { Translate } from '../../../translations';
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
  t: Translate,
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
      {interval && (
        <Hint>
          {t('campaigns.comparisonColumns.range', {
            from: format(interval[0]),
            to: format(interval[1]),
          })}
        </Hint>
      )}
    </Stack>
  );
}

function outcomeCell(t: Translate, { test, better }: Tested): JSX.Element {
  if (!test.significant)
    return <Pill>{t('campaigns.comparisonColumns.notSignificant')}</Pill>;
  const isBetter = test.cliffsDelta.value > 0 === (better === 'higher');
  return (
    <Pill tone={isBetter ? 'success' : 'danger'}>
      {isBetter
        ? t('campaigns.comparisonColumns.thisIsBetter')
        : t('campaigns.comparisonColumns.thisIsWorse')}
    </Pill>
  );
}

export function getComparisoncolumns(t: Translate): DataColumn<Tested>[] {
  return [
    {
      title: t('campaigns.comparisonColumns.measure'),
      width: 150,
      isRowHeader: true,
      cell: ({ label, centre, values }) => (
        <Stack gap="0">
          <Text>{label}</Text>
          <Hint>
            {t('campaigns.comparisonColumns.sampleSizes', {
              centre: t(`labels.centre.${centre}`),
              inOther: values[0].length,
              inThis: values[1].length,
            })}
          </Hint>
        </Stack>
      ),
    },
    {
      title: t('campaigns.comparisonColumns.runs'),
      cell: ({ values, unit }) => (
        <DotPlot
          rows={[
            {
              label: t('campaigns.comparisonColumns.other'),
              values: values[0],
              tone: 'neutral',
            },
            {
              label: t('campaigns.comparisonColumns.this'),
              values: values[1],
              tone: 'info',
            },
          ]}
          format={FORMATS[unit]}
          leastMax={unit === 'share' || unit === 'score' ? 1 : 0}
        />
      ),
    },
    {
      title: t('campaigns.comparisonColumns.other'),
      width: 125,
      cell: ({ test, unit }) => estimateCell(t, test.first, FORMATS[unit]),
    },
    {
      title: t('campaigns.comparisonColumns.this'),
      width: 125,
      cell: ({ test, unit }) => estimateCell(t, test.second, FORMATS[unit]),
    },
    {
      title: t('campaigns.comparisonColumns.cliffsDelta'),
      width: 135,
      cell: ({ test }) =>
        estimateCell(t, test.cliffsDelta, formatScore, `, ${test.effect}`),
    },
    {
      title: t('campaigns.comparisonColumns.correctedP'),
      width: 125,
      cell: ({ test }) => (
        <Stack gap="0">
          <Text>{formatP(test.correctedP)}</Text>
          <Hint>
            {t('campaigns.comparisonColumns.statistics', {
              u: test.u,
              p: formatP(test.p),
            })}
          </Hint>
        </Stack>
      ),
    },
    {
      title: t('campaigns.comparisonColumns.difference'),
      width: 135,
      cell: item => outcomeCell(t, item),
    },
  ];
}
