import { Flex, Text } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { Fragment } from 'react';
import { colorOf, Tone, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Hint } from '../../common';

const useStyles = makeStyles({
  plot: {
    display: 'grid',
    gridTemplateColumns: 'max-content minmax(80px, 1fr)',
    gap: '2px var(--bui-space-4)',
    alignItems: 'center',
    paddingRight: 6,
  },
  track: {
    position: 'relative',
    height: 18,
    background: `linear-gradient(${TRACK_COLOR}, ${TRACK_COLOR}) center / 100% 2px no-repeat`,
    '& span': {
      position: 'absolute',
      top: 4,
      width: 10,
      height: 10,
      marginLeft: -5,
      borderRadius: 5,
      opacity: 0.75,
    },
  },
});

/** A dot for each value, on one axis from zero. */
export function DotPlot({
  rows,
  format,
  leastMax = 0,
}: {
  rows: { label: string; values: number[]; tone: Tone }[];
  format(value: number): string;
  /** Where the axis ends, unless a value is higher. */
  leastMax?: number;
}): JSX.Element {
  const t = useTranslate();
  const styles = useStyles();
  const max = Math.max(leastMax, ...rows.flatMap(row => row.values)) || 1;
  return (
    <div className={styles.plot}>
      {rows.map(({ label, values, tone }) => (
        <Fragment key={label}>
          <Text variant="body-small">{label}</Text>
          <div
            className={styles.track}
            role="img"
            aria-label={`${label}: ${
              values.map(format).join(', ') || t('campaigns.dotPlot.noValues')
            }`}
          >
            {values.map((value, index) => (
              <span
                key={index}
                title={format(value)}
                style={{
                  left: `${(100 * value) / max}%`,
                  background: colorOf(tone),
                }}
              />
            ))}
          </div>
        </Fragment>
      ))}
      <Flex aria-hidden justify="between" style={{ gridColumn: 2 }}>
        <Hint>{format(0)}</Hint>
        <Hint>{format(max)}</Hint>
      </Flex>
    </div>
  );
}
