import { Grid, Select } from '@backstage/ui';
import { DrillReport, Sample } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatMs, formatSeconds, formatShare } from '../../../format/numbers';
import { Query } from '../../../hooks/useQuery';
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
  drill: DrillReport,
  subject: string,
  hasPath: boolean,
): string {
  const seconds = drill.signals?.timing.windowSeconds;
  const average = `a moving average over ${
    seconds ? formatSeconds(seconds) : "the signals' window"
  }`;
  const path = hasPath ? ` The faulted path is ${average}.` : '';
  if (isCounted(drill, subject))
    return 'Each step counts the requests of its own stretch of time, as the figures below do.';
  return subject === USERS && drill.experiment.workload.profile !== 'existing'
    ? `Each point counts the requests of the last 3 s.${path}`
    : `Each point is ${average}, so a short fault looks milder and longer here than it was.`;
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
  if (samples.length === 0 && !isCounted(drill, subject)) {
    return drill.stage === 'done' ? (
      <Empty title="No samples">
        They are kept for less time than reports. Run the drill again for a new
        chart.
      </Empty>
    ) : (
      <Empty title="No samples yet">The chart begins with the baseline.</Empty>
    );
  }
  const { minSuccessRate, maxP99Ms } = drill.experiment.hypothesis;
  const timeline = toTimeline(drill, samples, subject);
  const subjectName = subject === USERS ? 'Users' : subject;
  const hasPath = samples.some(sample => sample.path && !sample.steps);
  const shared = { timeline, subjectName };
  return (
    <>
      <Grid.Root columns={{ initial: '1', md: '2' }} gap="5">
        <TimeChart
          {...shared}
          title="Success rate"
          keys={{ subject: 'success', path: 'pathSuccess' }}
          bound={minSuccessRate}
          ticks={successTicks(timeline, minSuccessRate)}
          format={formatShare}
        />
        <TimeChart
          {...shared}
          title="p99 latency"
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
            ? [{ label: 'Faulted path', color: CHART_COLORS.path }]
            : []),
          {
            label: 'Limit of healthy',
            color: CHART_COLORS.bound,
            shape: 'dashed',
          },
          { label: 'Fault in place', color: CHART_COLORS.fault, shape: 'area' },
        ]}
      />
      <Hint>{windowsOf(drill, subject, hasPath)}</Hint>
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
  const [subject, setSubject] = useState(USERS);
  const subjects = [
    { id: USERS, label: 'As users saw it' },
    ...drill.reach.map(({ service }) => ({
      id: service,
      label: `At ${service}`,
    })),
  ];
  return (
    <Section
      title="Timeline"
      actions={
        <Select
          aria-label="Measured at"
          options={subjects}
          value={subject}
          onChange={key => setSubject(String(key))}
          style={{ width: 200 }}
        />
      }
    >
      <Loaded query={samples} what="the samples">
        {data => <Charts drill={drill} samples={data} subject={subject} />}
      </Loaded>
    </Section>
  );
}
