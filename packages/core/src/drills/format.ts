import { Bound } from '@faultline/plugin-chaos-common';

/** Never rounds to 0% or 100% what is neither. */
export function formatShare(share: number): string {
  const percent = Math.round(share * 1000) / 10;
  if (percent === 100 && share < 1) return '99.9%';
  return percent === 0 && share > 0 ? 'under 0.1%' : `${percent}%`;
}

export function formatFigure(value: number, unit: Bound['unit']): string {
  if (unit === 'share') return formatShare(value);
  return `${Math.round(value)}${{ ms: ' ms', seconds: ' s', count: '' }[unit]}`;
}

/** Such as "success rate for users was 62%, and must be at least 99%". */
export function describeBound({
  label,
  subject,
  observed,
  unit,
  direction,
  limit,
}: Bound): string {
  const where = subject === 'users' ? 'for users' : `at ${subject}`;
  return `${label.toLocaleLowerCase('en-US')} ${where} was ${formatFigure(
    observed,
    unit,
  )}, and must be ${direction.replace('-', ' ')} ${formatFigure(limit, unit)}`;
}
