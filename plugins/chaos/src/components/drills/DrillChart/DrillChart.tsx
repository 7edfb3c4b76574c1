import { Grid, Select } from '@backstage/ui';
import { DrillReport, Sample } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatMs, formatSeconds, formatShare } from '../../../format/numbers';
import { Query } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import { Empty, Hint, Legend, Loaded, Section } from '../../common';
import { CHART_COLORS, TimeChart } from './TimeChart';
import { isCounted, Timeline, toTimeline, USERS } from './toTimeline';

/** The tightest scale that holds every value, so that a dip of one percent is still seen. */
function successTicks({ points }: Timeline, bound: number): number[] {
  const lowest = points.reduce(
    (low, point) => Math.min(low, point.success ?? 1, point.pathSuccess ?? 1),
    bound,
  );
  const span = [0.04, 0.2].find(candidate => lowest > 1 - candidate) ?? 1;
  return [4, 3, 2, 1, 0].map(quarters => 1 - (span * quarters) / 4);
}

/** Round steps from zero to just above the slowest value. */
function latencyTicks({ points }: Timeline, bound = 0): number[] {
  const highest = points.reduce(
    (high, point) => Math.max(high, point.p99 ?? 0, point.pathP99 ?? 0),
    Math.max(bound, 10),
  );
  const magnitude = 10 ** Math.floor(Math.log10(highest / 4));
  const step =
    magnitude *
    ([1, 1.5, 2.5, 5].find(factor => 4 * factor * magnitude >= highest) ?? 10);
  return [0, 1, 2, 3, 4].map(steps => steps * step);
}

/** What each point stands for. */
function windowsOf(
  t: Translate,
  drill: DrillReport,
  subject: string,
  hasPath: boolean,
): string {
  const seconds = drill.signals?.timing.windowSeconds;
  const window = seconds
    ? formatSeconds(seconds)
    : t('drills.drillChart.signalsWindow');
  if (isCounted(drill, subject))
    return t('drills.drillChart.eachStepCountsRequests');
  return subject === USERS && drill.experiment.workload.profile !== 'existing'
    ? `${t('drills.drillChart.eachPointCountsRequests')}${
        hasPath
          ? ` ${t('drills.drillChart.faultedPathIsMoving', { window })}`
          : ''
      }`
    : t('drills.drillChart.eachPointIsMoving', { window });
}

function Charts({
  drill,
  samples,
  subject,
}: {
  drill: DrillReport;
  samples: Sample[];
  subject: string;
}): JSX.Element {
  const t = useTranslate();
  if (samples.length === 0 && !isCounted(drill, subject)) {
    return drill.stage === 'done' ? (
      <Empty title={t('drills.drillChart.noSamples')}>
        {t('drills.drillChart.noSamplesHint')}
      </Empty>
    ) : (
      <Empty title={t('drills.drillChart.noSamplesYet')}>
        {t('drills.drillChart.noSamplesYetHint')}
      </Empty>
    );
  }
  const { minSuccessRate, maxP99Ms } = drill.experiment.hypothesis;
  const timeline = toTimeline(drill, samples, subject);
  const subjectName =
    subject === USERS ? t('drills.drillChart.users') : subject;
  const hasPath = samples.some(sample => sample.path && !sample.steps);
  const shared = { timeline, subjectName };
  return (
    <>
      <Grid.Root columns={{ initial: '1', md: '2' }} gap="5">
        <TimeChart
          {...shared}
          title={t('drills.drillChart.successRate')}
          keys={{ subject: 'success', path: 'pathSuccess' }}
          bound={minSuccessRate}
          ticks={successTicks(timeline, minSuccessRate)}
          format={formatShare}
        />
        <TimeChart
          {...shared}
          title={t('drills.drillChart.p99Latency')}
          keys={{ subject: 'p99', path: 'pathP99' }}
          bound={maxP99Ms}
          ticks={latencyTicks(timeline, maxP99Ms)}
          format={formatMs}
        />
      </Grid.Root>
      <Legend
        entries={[
          { label: subjectName, color: CHART_COLORS.subject },
          ...(hasPath
            ? [
                {
                  label: t('drills.drillChart.faultedPath'),
                  color: CHART_COLORS.path,
                },
              ]
            : []),
          {
            label: t('drills.drillChart.limitOfHealthy'),
            color: CHART_COLORS.bound,
            shape: 'dashed',
          },
          {
            label: t('drills.drillChart.faultInPlace'),
            color: CHART_COLORS.fault,
            shape: 'area',
          },
        ]}
      />
      <Hint>{windowsOf(t, drill, subject, hasPath)}</Hint>
    </>
  );
}

export function DrillChart({
  drill,
  samples,
}: {
  drill: DrillReport;
  samples: Query<Sample[]>;
}): JSX.Element {
  const t = useTranslate();
  const [subject, setSubject] = useState(USERS);
  const subjects = [
    { id: USERS, label: t('drills.drillChart.asUsersSawIt') },
    ...drill.reach.map(({ service }) => ({
      id: service,
      label: t('drills.drillChart.atService', { service }),
    })),
  ];
  return (
    <Section
      title={t('drills.drillChart.timeline')}
      actions={
        <Select
          aria-label={t('drills.drillChart.measuredAt')}
          options={subjects}
          value={subject}
          onChange={key => setSubject(String(key))}
          style={{ width: 200 }}
        />
      }
    >
      <Loaded query={samples} what={t('drills.drillChart.what')}>
        {data => <Charts drill={drill} samples={data} subject={subject} />}
      </Loaded>
    </Section>
  );
}
