import { CopyTextButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';

const useStyles = makeStyles({
  code: {
    display: 'flex',
    alignItems: 'flex-start',
    borderRadius: 'var(--bui-radius-3)',
    background: TRACK_COLOR,
    '& button': {
      margin: 4,
      background: 'none',
      color: 'var(--bui-fg-secondary)',
    },
    '& svg': { fontSize: 16 },
    '& pre': {
      flex: 1,
      alignSelf: 'center',
      margin: 0,
      padding: 'var(--bui-space-3)',
      font: 'var(--bui-font-size-2)/1.5 var(--bui-font-monospace)',
      whiteSpace: 'pre-wrap',
      overflowWrap: 'anywhere',
    },
  },
});

/** Text to be copied exactly. */
export function Code({
  text,
  name,
}: {
  text: string;
  name: string;
}): JSX.Element {
  const t = useTranslate();
  return (
    <div className={useStyles().code}>
      <pre>{text}</pre>
      <CopyTextButton
        text={text}
        aria-label={t('common.code.copy', { name })}
      />
    </div>
  );
}
