import { Translate } from '../translations';
import { common } from '../translations/messages/common';

type Figure = number | null | undefined;

/** Missing data is never shown as a number, so a figure that may be missing needs `t`. */
interface Formatter {
  (value: number): string;
  (value: Figure, t: Translate): string;
}

function formatter(format: (value: number) => string): Formatter {
  return (value: Figure, t?: Translate) =>
    value === null || value === undefined
      ? t?.('common.noData') ?? common.noData
      : format(value);
}

function digits(value: number, maximumFractionDigits: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits });
}

/** Only a share of exactly 1 reads as 100%. */
export const formatShare = formatter(
  share =>
    `${digits(
      100 * (share < 1 ? Math.min(share, 0.9999) : share),
      share < 0.99 ? 1 : 2,
    )}%`,
);

export const formatMs = formatter(ms =>
  ms < 1000 ? `${digits(ms, ms < 10 ? 1 : 0)} ms` : `${digits(ms / 1000, 2)} s`,
);

export const formatCount = formatter(count => digits(count, 1));

export const formatRate = formatter(rate => `${digits(rate, 1)}/s`);

export const formatScore = formatter(score => score.toFixed(2));

export const formatSeconds = formatter(seconds => {
  if (seconds < 60) return `${digits(seconds, seconds < 10 ? 1 : 0)} s`;
  const whole = Math.round(seconds);
  const minutes = `${Math.floor(whole / 60)} min`;
  return whole % 60 === 0 ? minutes : `${minutes} ${whole % 60} s`;
});

/** Such as `1:05`. */
export function formatClock(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export const UNIT_FORMATS = {
  share: formatShare,
  ms: formatMs,
  count: formatCount,
  seconds: formatSeconds,
};
