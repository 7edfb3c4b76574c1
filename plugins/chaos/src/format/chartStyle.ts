import { formatClock } from './numbers';
import { colorOf } from './tones';

export const AXIS = {
  tick: { fill: colorOf('neutral'), fontSize: 12 },
  tickLine: false,
  axisLine: false,
};

export const TOOLTIP = {
  isAnimationActive: false,
  separator: ': ',
  labelFormatter: formatClock,
  itemStyle: { color: 'var(--bui-fg-primary)', padding: 0 },
  contentStyle: {
    background: 'var(--bui-bg-neutral-1)',
    border: '1px solid var(--bui-border-1)',
    borderRadius: 8,
    fontSize: 12,
  },
};

const TICK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200];

export function timeTicks(end: number): number[] {
  const step = TICK_STEPS.find(seconds => end / seconds <= 7) ?? 1800;
  return Array.from(
    { length: Math.floor(end / step) + 1 },
    (_, index) => index * step,
  );
}
