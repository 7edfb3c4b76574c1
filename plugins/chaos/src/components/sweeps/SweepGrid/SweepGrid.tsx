import { SweepCell, SweepResult } from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import { STRENGTH_TONES, tintOf } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Hint, Pill, Sentences } from '../../common';
import { edgeName, getStates } from '../words';
import { CellDialog } from './CellDialog';

const useStyles = makeStyles({
  frame: { overflowX: 'auto' },
  table: {
    borderCollapse: 'separate',
    borderSpacing: 3,
    font: 'var(--bui-font-size-2) var(--bui-font-regular)',
    '& th': { fontWeight: 'normal', padding: '0 8px 0 0' },
    '& thead th': {
      color: 'var(--bui-fg-secondary)',
      verticalAlign: 'bottom',
      maxWidth: 130,
      overflowWrap: 'anywhere',
    },
    '& th[scope=row]': { textAlign: 'left', whiteSpace: 'nowrap' },
  },
  cell: {
    width: '100%',
    minWidth: 88,
    padding: '6px 8px',
    border: 0,
    borderRadius: 'var(--bui-radius-2)',
    font: '600 var(--bui-font-size-2) var(--bui-font-regular)',
    whiteSpace: 'nowrap',
    cursor: 'pointer',
  },
});

function Cell({
  route,
  cell,
}: {
  route: string;
  cell: SweepCell;
}): JSX.Element {
  const t = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const { label, tone } = getStates(t)[cell.state];
  const text = cell.onlyAfter
    ? t('sweeps.sweepGrid.asFallback', { label })
    : label;
  return (
    <>
      <button
        type="button"
        className={useStyles().cell}
        style={tintOf(tone)}
        aria-label={t('sweeps.sweepGrid.without', {
          result: text,
          route,
          call: edgeName(cell),
        })}
        onClick={() => setOpen(true)}
      >
        {text}
      </button>
      {isOpen && (
        <CellDialog route={route} cell={cell} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

/** Routes against dependencies. Each cell opens its evidence. */
export function SweepGrid({ sweep }: { sweep: SweepResult }): JSX.Element {
  const t = useTranslate();
  const styles = useStyles();
  const routes = sweep.routes.filter(({ cells }) => cells.length > 0);
  const edges = [...sweep.edges].sort((a, b) =>
    edgeName(a).localeCompare(edgeName(b)),
  );
  const problems = sweep.routes.flatMap(({ name, problem }) =>
    problem ? t('sweeps.sweepGrid.wasNotSweptInFull', { name, problem }) : [],
  );
  return (
    <>
      {edges.length > 0 && (
        <div className={styles.frame}>
          <table
            aria-label={t('sweeps.sweepGrid.routesAgainstDependencies')}
            className={styles.table}
          >
            <thead>
              <tr>
                <th scope="col" style={{ textAlign: 'left' }}>
                  {t('sweeps.sweepGrid.call')}
                </th>
                {routes.map(({ name }) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
                <th scope="col">{t('sweeps.sweepGrid.forItsCaller')}</th>
              </tr>
            </thead>
            <tbody>
              {edges.map(edge => (
                <tr key={edgeName(edge)}>
                  <th scope="row">{edgeName(edge)}</th>
                  {routes.map(({ name, cells }) => {
                    const cell = cells.find(
                      ({ from, to }) => from === edge.from && to === edge.to,
                    );
                    return (
                      <td key={name}>
                        {cell && <Cell route={name} cell={cell} />}
                      </td>
                    );
                  })}
                  <td style={{ paddingLeft: 8 }}>
                    <Pill tone={STRENGTH_TONES[edge.strength]}>
                      {t(`labels.strength.${edge.strength}`)}
                    </Pill>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Hint>{t('sweeps.sweepGrid.cellSaysWhatBecame')}</Hint>
      {problems.length > 0 && <Sentences items={problems} isSmall />}
    </>
  );
}
