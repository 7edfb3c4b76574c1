import {
  CartesianGrid,
  Line,
  LineChart,
  ReferenceArea,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { AXIS, timeTicks, TOOLTIP } from '../../../format/chartStyle';
import { formatClock } from '../../../format/numbers';
import { colorOf, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Topic } from '../../common';
import { Point, Timeline } from './toTimeline';

export const CHART_COLORS = {
  subject: colorOf('info'),
  path: 'color-mix(in srgb, #a855f7 80%, var(--bui-fg-primary))',
  bound: colorOf('danger'),
  fault: colorOf('warning'),
};

const LINE = { type: 'linear', dot: false, isAnimationActive: false } as const;

/** One measure over a drill's time: the subject, the faulted path, the bound and the fault's window. */
export function TimeChart({
  title,
  timeline,
  subjectName,
  keys,
  bound,
  ticks,
  format,
}: {
  title: string;
  timeline: Timeline;
  subjectName: string;
  keys: { subject: keyof Point; path: keyof Point };
  bound?: number;
  /** From the bottom of the scale to its top. */
  ticks: number[];
  format(value: number): string;
}): JSX.Element {
  const t = useTranslate();
  const { points, end, faults } = timeline;
  return (
    <Topic title={title}>
      <div
        role="img"
        aria-label={t('drills.timeChart.chartOverDrill', { title })}
        style={{ fontFamily: 'var(--bui-font-regular)' }}
      >
        <ResponsiveContainer height={200}>
          <LineChart
            data={points}
            syncId="drill"
            margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
          >
            <CartesianGrid vertical={false} stroke={TRACK_COLOR} />
            <XAxis
              {...AXIS}
              dataKey="seconds"
              type="number"
              domain={[0, end]}
              ticks={timeTicks(end)}
              tickFormatter={formatClock}
            />
            <YAxis
              {...AXIS}
              width={60}
              ticks={ticks}
              domain={[ticks[0], ticks[ticks.length - 1]]}
              tickFormatter={format}
            />
            {faults.map((fault, index) => (
              <ReferenceArea
                key={index}
                x1={fault.from}
                x2={fault.to}
                ifOverflow="hidden"
                fill={CHART_COLORS.fault}
                fillOpacity={0.16}
              />
            ))}
            {bound !== undefined && (
              <ReferenceLine
                y={bound}
                stroke={CHART_COLORS.bound}
                strokeDasharray="4 4"
              />
            )}
            <Line
              {...LINE}
              dataKey={keys.path}
              name={t('drills.timeChart.faultedPath')}
              stroke={CHART_COLORS.path}
              strokeWidth={1.5}
            />
            <Line
              {...LINE}
              dataKey={keys.subject}
              name={subjectName}
              stroke={CHART_COLORS.subject}
              strokeWidth={2.5}
            />
            <Tooltip {...TOOLTIP} formatter={format} />
          </LineChart>
        </ResponsiveContainer>
      </div>
    </Topic>
  );
}
