import { Text } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { colorOf, Tone } from '../../../format/tones';
import { Hint } from '../Hint';

export interface Figure {
  label: string;
  value: string;
  note?: string;
  tone?: Tone;
}

const useStyles = makeStyles({
  figures: {
    display: 'grid',
    gap: 'var(--bui-space-4)',
    margin: 0,
    '& > div': { borderLeft: '3px solid', paddingLeft: 'var(--bui-space-3)' },
    '& dd': { margin: 0, fontVariantNumeric: 'tabular-nums' },
  },
});

/** A row of headline numbers. */
export function Figures({
  figures,
  minWidth = 145,
}: {
  figures: Figure[];
  minWidth?: number;
}): JSX.Element {
  return (
    <dl
      className={useStyles().figures}
      style={{
        gridTemplateColumns: `repeat(auto-fit, minmax(${minWidth}px, 1fr))`,
      }}
    >
      {figures.map(({ label, value, note, tone }) => (
        <div
          key={label}
          style={{ borderColor: tone ? colorOf(tone) : 'var(--bui-border-1)' }}
        >
          <dt>
            <Hint>{label}</Hint>
          </dt>
          <dd>
            <Text as="div" variant="title-small" weight="bold">
              {value}
            </Text>
            {note && <Hint>{note}</Hint>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
