import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { tintOf, Tone } from '../../../format/tones';

const useStyles = makeStyles({
  pill: {
    display: 'inline-block',
    width: 'fit-content',
    padding: '2px 10px',
    borderRadius: 'var(--bui-radius-full)',
    font: '600 var(--bui-font-size-2)/18px var(--bui-font-regular)',
    whiteSpace: 'nowrap',
  },
});

/** A state in a word or two. */
export function Pill({
  tone = 'neutral',
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): JSX.Element {
  return (
    <span className={useStyles().pill} style={tintOf(tone)}>
      {children}
    </span>
  );
}
