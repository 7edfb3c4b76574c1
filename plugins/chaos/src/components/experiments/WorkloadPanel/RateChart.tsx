import {
  Area,
  AreaChart,
  CartesianGrid,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { AXIS, timeTicks, TOOLTIP } from '../../../format/chartStyle';
import { formatClock, formatRate } from '../../../format/numbers';
import { colorOf, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';

/** One rate for each second of the fault. */
export function RateChart({ rps }: { rps: number[] }): JSX.Element {
  const t = useTranslate();
  // The last rate is repeated, so that its second has a width.
  const points = [...rps, ...rps.slice(-1)].map((rate, seconds) => ({
    seconds,
    rate,
  }));
  return (
    <div
      role="img"
      aria-label={t('experiments.rateChart.chartLoadDuringFault', {
        lowest: formatRate(Math.min(...rps)),
        highest: formatRate(Math.max(...rps)),
      })}
      style={{ fontFamily: 'var(--bui-font-regular)' }}
    >
      <ResponsiveContainer height={140}>
        <AreaChart
          data={points}
          margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
        >
          <CartesianGrid vertical={false} stroke={TRACK_COLOR} />
          <XAxis
            {...AXIS}
            dataKey="seconds"
            type="number"
            domain={[0, rps.length]}
            ticks={timeTicks(rps.length)}
            tickFormatter={formatClock}
          />
          <YAxis
            {...AXIS}
            width={60}
            tickCount={3}
            tickFormatter={formatRate}
          />
          <Area
            type="stepAfter"
            dataKey="rate"
            name={t('experiments.rateChart.load')}
            isAnimationActive={false}
            stroke={colorOf('info')}
            strokeWidth={2}
            fill={colorOf('info')}
            fillOpacity={0.12}
          />
          <Tooltip
            {...TOOLTIP}
            formatter={(rate: number) => formatRate(rate)}
          />
        </AreaChart>
      </ResponsiveContainer>
    </div>
  );
}
