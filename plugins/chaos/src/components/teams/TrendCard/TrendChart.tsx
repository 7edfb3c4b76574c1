import { TrendPoint } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import {
  CartesianGrid,
  Line,
  LineChart,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { AXIS, TOOLTIP } from '../../../format/chartStyle';
import { formatCount, formatScore } from '../../../format/numbers';
import { TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Hint, Topic } from '../../common';

export interface TrendLine {
  label: string;
  color: string;
  shape?: 'dashed';
  points: TrendPoint[];
}

/** One measure by day. The first line is the subject, and the others are for comparison. */
export function TrendChart({
  title,
  days,
  lines,
  valueOf,
  ticks,
  isWhole,
}: {
  title: string;
  days: string[];
  lines: TrendLine[];
  valueOf(point: TrendPoint): number | null;
  /** From the bottom of a fixed scale to its top. */
  ticks?: number[];
  isWhole?: boolean;
}): JSX.Element {
  const t = useTranslate();
  const format = isWhole ? formatCount : formatScore;
  const formatDay = (day: string): string =>
    DateTime.fromISO(day, { locale: t('common.locale') }).toFormat('d LLL');
  const values = lines.map(
    ({ points }) => new Map(points.map(point => [point.day, valueOf(point)])),
  );
  const [first, last] = [lines[0].points[0], lines[0].points.at(-1)!];
  const latest = {
    value: format(valueOf(last), t),
    day: formatDay(last.day),
  };
  const summary =
    first === last
      ? t('teams.trendChart.oneDay', latest)
      : t('teams.trendChart.change', {
          ...latest,
          firstValue: format(valueOf(first), t),
          firstDay: formatDay(first.day),
        });
  return (
    <Topic title={title}>
      <Hint>{summary}</Hint>
      <div
        role="img"
        aria-label={`${title}: ${summary}`}
        style={{ fontFamily: 'var(--bui-font-regular)' }}
      >
        <ResponsiveContainer height={200}>
          <LineChart
            data={days.map(day => ({
              day,
              ...values.map(each => each.get(day)),
            }))}
            syncId="trend"
            margin={{ top: 8, right: 24, bottom: 0, left: 0 }}
          >
            <CartesianGrid vertical={false} stroke={TRACK_COLOR} />
            <XAxis
              {...AXIS}
              dataKey="day"
              tickFormatter={formatDay}
              minTickGap={32}
            />
            <YAxis
              {...AXIS}
              width={48}
              ticks={ticks}
              domain={[0, ticks?.at(-1) ?? 'auto']}
              allowDecimals={!isWhole}
            />
            {lines
              .map(({ label, color, shape }, index) => (
                <Line
                  key={index}
                  type="linear"
                  isAnimationActive={false}
                  dataKey={String(index)}
                  name={label}
                  stroke={color}
                  strokeWidth={index === 0 ? 2.5 : 1.5}
                  strokeDasharray={shape && '5 4'}
                  // A day between two gaps has no line.
                  dot={{
                    r: days.length > 31 ? 1.2 : 3,
                    fill: color,
                    strokeWidth: 0,
                  }}
                />
              ))
              .reverse()}
            <Tooltip
              {...TOOLTIP}
              labelFormatter={formatDay}
              formatter={(value: number) => format(value)}
            />
          </LineChart>
        </ResponsiveContainer>
      </div>
    </Topic>
  );
}
