import { Text } from '@backstage/ui';
import { endOfStep, Step } from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { CSSProperties, ReactNode } from 'react';
import { timeTicks } from '../../../format/chartStyle';
import { formatClock } from '../../../format/numbers';
import { colorOf, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Hint, Stack } from '../../common';

/** In seconds since the first fault went live. */
interface Stretch {
  from: number;
  to: number;
}

export interface TimelineRow extends Pick<Step, 'fault' | 'startAfterSeconds'> {
  title: string;
  /** When it was live, once it has been. */
  live?: Stretch;
  details: ReactNode;
}

const useStyles = makeStyles({
  rows: { display: 'grid', gap: 12, margin: 0, padding: 0, listStyle: 'none' },
  row: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 3fr)',
    gap: 16,
    alignItems: 'center',
    paddingRight: 16,
  },
  track: {
    position: 'relative',
    height: 22,
    '& > *': { position: 'absolute' },
  },
  planned: {
    top: 0,
    bottom: 0,
    boxSizing: 'border-box',
    border: `2px dashed ${colorOf('warning')}`,
    borderRadius: 4,
  },
  live: { top: 5, bottom: 5, borderRadius: 2, background: colorOf('warning') },
});

/** The steps of a drill on one time axis: dashed as planned, and solid as they went. */
export function StepTimeline({ rows }: { rows: TimelineRow[] }): JSX.Element {
  const t = useTranslate();
  const classes = useStyles();
  const end = Math.max(
    ...rows.flatMap(row => [endOfStep(row), row.live?.to ?? 0]),
  );
  const at = (seconds: number): string => `${(100 * seconds) / end}%`;
  const placed = ({ from, to }: Stretch): CSSProperties => ({
    left: at(from),
    width: at(to - from),
  });
  const spoken = ({ from, to }: Stretch): string =>
    t('drills.stepTimeline.span', {
      from: formatClock(from),
      to: formatClock(to),
    });
  return (
    <Stack gap="2">
      <ol
        className={classes.rows}
        aria-label={t('drills.stepTimeline.stepsInTime')}
      >
        {rows.map((row, index) => {
          const { title, startAfterSeconds, live, details } = row;
          const planned = { from: startAfterSeconds, to: endOfStep(row) };
          return (
            <li key={index} className={classes.row}>
              <Stack gap="1">
                <Text>{`${index + 1}. ${title}`}</Text>
                {details}
              </Stack>
              <div
                role="img"
                aria-label={
                  live
                    ? t('drills.stepTimeline.plannedLive', {
                        planned: spoken(planned),
                        live: spoken(live),
                      })
                    : t('drills.stepTimeline.planned', {
                        planned: spoken(planned),
                      })
                }
                className={classes.track}
                style={{ background: TRACK_COLOR, borderRadius: 4 }}
              >
                <div className={classes.planned} style={placed(planned)} />
                {live && <div className={classes.live} style={placed(live)} />}
              </div>
            </li>
          );
        })}
      </ol>
      <div className={classes.row} aria-hidden>
        <span />
        <div className={classes.track}>
          {timeTicks(end).map(tick => (
            <div
              key={tick}
              style={{
                left: at(tick),
                transform: 'translateX(-50%)',
                width: 'max-content',
              }}
            >
              <Hint>{formatClock(tick)}</Hint>
            </div>
          ))}
        </div>
      </div>
    </Stack>
  );
}
