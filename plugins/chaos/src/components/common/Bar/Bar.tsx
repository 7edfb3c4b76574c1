import { colorOf, Tone, TRACK_COLOR } from '../../../format/tones';

/** Draws a share from 0 to 1. It is decoration: the figure belongs beside it. */
export function Bar({
  share,
  tone,
}: {
  share: number;
  tone: Tone;
}): JSX.Element {
  const shape = { height: 6, borderRadius: 3 };
  return (
    <div
      aria-hidden
      style={{ ...shape, width: '100%', background: TRACK_COLOR }}
    >
      <div
        style={{
          ...shape,
          width: `${100 * Math.min(1, Math.max(0, share))}%`,
          background: colorOf(tone),
          transition: 'width 0.5s linear',
        }}
      />
    </div>
  );
}
