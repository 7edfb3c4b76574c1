import { EdgeStrength, Verdict } from '@faultline/plugin-chaos-common';

export type Tone = 'success' | 'danger' | 'warning' | 'info' | 'neutral';

/** The empty part of a bar or ring. */
export const TRACK_COLOR =
  'color-mix(in srgb, var(--bui-fg-primary) 9%, transparent)';

const TOKEN_NAMES = {
  success: 'positive',
  danger: 'negative',
  warning: 'warning',
  info: 'announcement',
  neutral: 'secondary',
};

/** For lines, bars and icons. Text on a tinted ground uses `tintOf`. */
export function colorOf(tone: Tone): string {
  return `var(--bui-fg-${TOKEN_NAMES[tone]})`;
}

export function tintOf(tone: Tone): { color: string; background: string } {
  return tone === 'neutral'
    ? { color: 'var(--bui-fg-primary)', background: TRACK_COLOR }
    : {
        color: `var(--bui-${TOKEN_NAMES[tone]}-fg-subdued)`,
        background: `var(--bui-${TOKEN_NAMES[tone]}-bg-subdued)`,
      };
}

/** A low risk is never green: it may only mean that little is known. */
export function riskTone(risk: number): Tone {
  if (risk >= 2 / 3) return 'danger';
  return risk >= 1 / 3 ? 'warning' : 'info';
}

export const VERDICT_TONES: Record<Verdict, Tone> = {
  passed: 'success',
  failed: 'danger',
  aborted: 'warning',
  inconclusive: 'neutral',
  refused: 'neutral',
};

export const STRENGTH_TONES: Record<EdgeStrength, Tone> = {
  hard: 'danger',
  soft: 'success',
  untested: 'neutral',
};
