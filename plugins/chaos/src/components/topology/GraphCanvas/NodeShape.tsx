import { makeStyles } from '@material-ui/core/styles';
import { formatScore } from '../../../format/numbers';
import { colorOf, riskTone } from '../../../format/tones';
import { Layout, NODE_SIZE } from './layOut';

const useStyles = makeStyles({
  node: {
    width: '100%',
    height: '100%',
    padding: '0 8px',
    border: '1px solid var(--bui-border-1)',
    borderLeftWidth: 5,
    borderRadius: 'var(--bui-radius-2)',
    background: 'var(--bui-bg-neutral-2)',
    color: 'var(--bui-fg-primary)',
    font: '13px/17px var(--bui-font-regular)',
    textAlign: 'left',
    cursor: 'pointer',
    '& > *': {
      display: 'block',
      overflow: 'hidden',
      textOverflow: 'ellipsis',
      whiteSpace: 'nowrap',
    },
    '& small': { fontSize: 11, color: 'var(--bui-fg-secondary)' },
    '&:focus-visible, &[aria-pressed=true]': {
      outline: '2px solid var(--bui-fg-announcement)',
      outlineOffset: -2,
    },
  },
});

export function NodeShape({
  node,
  isSelected,
  isDimmed,
  onPress,
}: {
  node: Layout['nodes'][number];
  isSelected: boolean;
  isDimmed: boolean;
  onPress(): void;
}): JSX.Element {
  const { id, risk, rank, x, y } = node;
  return (
    <foreignObject x={x} y={y} {...NODE_SIZE} opacity={isDimmed ? 0.35 : 1}>
      <button
        type="button"
        title={id}
        aria-pressed={isSelected}
        onClick={onPress}
        className={useStyles().node}
        style={{
          borderLeftColor: colorOf(
            risk === undefined ? 'neutral' : riskTone(risk),
          ),
        }}
      >
        <strong>{id}</strong>{' '}
        <small>
          {risk === undefined
            ? 'not ranked'
            : `No. ${rank} · risk ${formatScore(risk)}`}
        </small>
      </button>
    </foreignObject>
  );
}
