import { CopyTextButton } from '@backstage/core-components';
import { Button, Flex } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { CSSProperties } from 'react';
import { download } from '../../../format/download';
import { tintOf, TRACK_COLOR } from '../../../format/tones';
import { useTranslate } from '../../../translations';

const useStyles = makeStyles({
  patch: {
    margin: 0,
    paddingBlock: 'var(--bui-space-2)',
    borderRadius: 'var(--bui-radius-3)',
    border: '1px solid var(--bui-border-1)',
    font: 'var(--bui-font-size-2)/1.6 var(--bui-font-monospace)',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
    '& span': { display: 'block', paddingInline: 'var(--bui-space-3)' },
  },
  tools: {
    '& > button:first-child': {
      background: 'none',
      color: 'var(--bui-fg-secondary)',
    },
  },
});

function styleOf(line: string): CSSProperties | undefined {
  if (/^(diff |new file |(---|\+\+\+) ([ab]\/|\/dev\/null))/.test(line))
    return { fontWeight: 600 };
  if (line.startsWith('@@')) return { background: TRACK_COLOR };
  if (line.startsWith('+')) return tintOf('success');
  return line.startsWith('-') ? tintOf('danger') : undefined;
}

/** A unified diff or, where no file was found, the YAML to apply by hand. */
export function Patch({ text }: { text: string }): JSX.Element {
  const t = useTranslate();
  const classes = useStyles();
  const isDiff = /^@@ -\d/m.test(text);
  return (
    <Flex direction="column" gap="2">
      <pre className={classes.patch}>
        {text
          .trimEnd()
          .split(/\r?\n/)
          .map((line, index) => (
            <span key={index} style={isDiff ? styleOf(line) : undefined}>
              {line || ' '}
            </span>
          ))}
      </pre>
      <Flex align="center" justify="end" gap="2" className={classes.tools}>
        <CopyTextButton text={text} aria-label={t('findings.fixDialog.copy')} />
        <Button
          variant="tertiary"
          onPress={() => download(isDiff ? 'fix.patch' : 'fix.yaml', text)}
        >
          {t('findings.fixDialog.download')}
        </Button>
      </Flex>
    </Flex>
  );
}
