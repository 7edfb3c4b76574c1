import { formatScore } from '../../../format/numbers';
import { colorOf, riskTone, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';

export function RiskRing({ risk }: { risk: number }): JSX.Element {
  const t = useTranslate();
  const ring = { cx: 44, cy: 44, r: 38, fill: 'none', strokeWidth: 8 };
  return (
    <svg
      width={88}
      height={88}
      role="img"
      aria-label={t('service.riskRing.riskOf', { risk: formatScore(risk) })}
      style={{ flexShrink: 0 }}
    >
      <circle {...ring} stroke={TRACK_COLOR} />
      <circle
        {...ring}
        stroke={colorOf(riskTone(risk))}
        pathLength={1}
        strokeDasharray={`${risk} 1`}
        strokeLinecap="round"
        transform="rotate(-90 44 44)"
      />
      <text
        x={44}
        y={44}
        textAnchor="middle"
        dominantBaseline="central"
        fill="currentColor"
        style={{ font: '600 22px var(--bui-font-regular)' }}
      >
        {formatScore(risk)}
      </text>
    </svg>
  );
}
