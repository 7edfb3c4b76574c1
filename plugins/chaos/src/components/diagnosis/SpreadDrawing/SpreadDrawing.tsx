import { Spread } from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { useId, useMemo } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { colorOf, tintOf, Tone } from '../../../format/tones';
import { Translate, useTranslate } from '../../../translations';
import { Legend } from '../../common';
import { layOut, NODE_SIZE } from './layOut';

const useStyles = makeStyles({
  node: {
    boxSizing: 'border-box',
    height: '100%',
    padding: '5px 10px',
    borderRadius: 'var(--bui-radius-2)',
    font: '13px/18px var(--bui-font-regular)',
    '& > *': {
      display: 'block',
      overflow: 'hidden',
      textOverflow: 'ellipsis',
      whiteSpace: 'nowrap',
    },
  },
});

function stateOf(
  t: Translate,
  seconds: number | null,
  isOrigin: boolean,
): { tone: Tone; label: string } {
  if (seconds === null)
    return isOrigin
      ? { tone: 'danger', label: t('diagnosis.spreadDrawing.likelyOrigin') }
      : { tone: 'neutral', label: t('diagnosis.spreadDrawing.unchanged') };
  const time = formatSeconds(seconds);
  return isOrigin
    ? {
        tone: 'danger',
        label: t('diagnosis.spreadDrawing.likelyOriginFrom', { time }),
      }
    : {
        tone: 'warning',
        label: t('diagnosis.spreadDrawing.changedFrom', { time }),
      };
}

/** Callers stand to the left of their dependencies, so a failure travels from right to left. */
export function SpreadDrawing({
  spread,
  origin,
}: {
  spread: Spread;
  origin: string;
}): JSX.Element {
  const t = useTranslate();
  const { top, width, height, nodes, edges } = useMemo(
    () =>
      layOut({
        ...spread,
        nodes: spread.nodes.map(node => ({ ...node, id: node.service })),
      }),
    [spread],
  );
  const arrow = useId();
  const classes = useStyles();
  return (
    <>
      <svg
        role="group"
        aria-label={t('diagnosis.spreadDrawing.spreadOfFailure')}
        viewBox={`0 ${top} ${width} ${height}`}
        style={{
          display: 'block',
          margin: 'auto',
          width: '100%',
          maxWidth: width,
        }}
      >
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refY={4}
          markerWidth={11}
          markerHeight={11}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M8 0 0 4 8 8z" fill={colorOf('danger')} />
        </marker>
        {edges.map(({ from, to, carried, path }, index) => (
          <path
            key={index}
            d={path}
            fill="none"
            stroke={colorOf(carried ? 'danger' : 'neutral')}
            strokeWidth={carried ? 2.5 : 1}
            opacity={carried ? 1 : 0.5}
            markerStart={carried ? `url(#${arrow})` : undefined}
          >
            <title>
              {carried
                ? t('diagnosis.spreadDrawing.itSpreadFromTo', { to, from })
                : t('diagnosis.spreadDrawing.calls', { from, to })}
            </title>
          </path>
        ))}
        {nodes.map(({ service, seconds, x, y }) => {
          const { tone, label } = stateOf(t, seconds, service === origin);
          return (
            <foreignObject key={service} x={x} y={y} {...NODE_SIZE}>
              <div
                className={classes.node}
                style={tintOf(tone)}
                title={service}
              >
                <strong>{service}</strong> <small>{label}</small>
              </div>
            </foreignObject>
          );
        })}
      </svg>
      <Legend
        entries={[
          {
            label: t('diagnosis.spreadDrawing.carriedFailureToCaller'),
            color: colorOf('danger'),
          },
          {
            label: t('diagnosis.spreadDrawing.otherCalls'),
            color: colorOf('neutral'),
          },
        ]}
      />
    </>
  );
}
