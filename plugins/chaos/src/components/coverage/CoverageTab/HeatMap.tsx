import {
  CoverageRow,
  FAULT_TYPES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import { formatScore } from '../../../format/numbers';
import { colorOf, TRACK_COLOR } from '../../../format/tones';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Pager, ServiceLink, Wrap } from '../../common';

const PAGE_SIZE = 20;
const DARKEST_AT_DRILLS = 3;

type Square = Pick<CoverageRow['cells'][number], 'drills' | 'lastPassed'>;

const useStyles = makeStyles({
  frame: {
    overflowX: 'auto',
  },
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    font: 'var(--bui-font-size-2) var(--bui-font-regular)',
    '& th, & td': { padding: '6px 6px', fontWeight: 'normal' },
    '& thead th': { color: 'var(--bui-fg-secondary)', verticalAlign: 'bottom' },
    '& tbody tr': { borderTop: '1px solid var(--bui-border-1)' },
    '& tbody th': { textAlign: 'left', whiteSpace: 'nowrap' },
  },
  fault: {
    writingMode: 'vertical-rl',
    transform: 'rotate(180deg)',
    margin: '0 auto',
    whiteSpace: 'nowrap',
  },
  block: {
    display: 'grid',
    gridTemplateColumns: '12px 12px',
    gridAutoRows: 12,
    gap: 2,
    justifyContent: 'center',
  },
  swatch: {
    display: 'inline-block',
    width: 12,
    height: 12,
    marginRight: 6,
    verticalAlign: 'middle',
  },
});

/** A failure is round as well as red, for those who cannot tell the colours apart. */
function lookOf({ drills, lastPassed }: Square): {
  background: string;
  borderRadius: number;
} {
  if (drills === 0) return { background: TRACK_COLOR, borderRadius: 2 };
  const strength =
    40 + (60 * Math.min(drills, DARKEST_AT_DRILLS)) / DARKEST_AT_DRILLS;
  return {
    background: `color-mix(in srgb, ${colorOf(
      lastPassed ? 'success' : 'danger',
    )} ${strength}%, transparent)`,
    borderRadius: lastPassed ? 2 : 7,
  };
}

function describe(
  t: Translate,
  { profile, drills, lastPassed }: CoverageRow['cells'][number],
): string {
  const workload = t(`labels.profileInSentence.${profile}`);
  if (drills === 0) return t('coverage.heatMap.notCovered', { workload });
  return lastPassed
    ? t('coverage.heatMap.drillsLastPassed', { workload, count: drills })
    : t('coverage.heatMap.drillsLastFailed', { workload, count: drills });
}

/** The workloads of one service and fault. */
function Block({ cells }: { cells: CoverageRow['cells'] }): JSX.Element | null {
  const t = useTranslate();
  const styles = useStyles();
  if (cells.length === 0) return null;
  const label = cells.map(item => describe(t, item)).join('; ');
  return (
    <div role="img" aria-label={label} title={label} className={styles.block}>
      {RATE_PROFILES.map(profile => {
        const cell = cells.find(each => each.profile === profile);
        return <span key={profile} style={cell && lookOf(cell)} />;
      })}
    </div>
  );
}

function getKey(t: Translate): [string, Square][] {
  return [
    [t('coverage.heatMap.notCoveredText'), { drills: 0 }],
    [t('coverage.heatMap.lastDrillPassed'), { drills: 2, lastPassed: true }],
    [t('coverage.heatMap.lastDrillFailed'), { drills: 2, lastPassed: false }],
  ];
}

export function HeatMap({ rows }: { rows: CoverageRow[] }): JSX.Element {
  const t = useTranslate();
  const styles = useStyles();
  const [offset, setOffset] = useState(0);
  const page = rows.slice(offset, offset + PAGE_SIZE);
  const faults = FAULT_TYPES.filter(type =>
    page.some(row => row.cells.some(cell => cell.fault === type)),
  );
  return (
    <>
      <div className={styles.frame}>
        <table
          aria-label={t('coverage.heatMap.heatMap')}
          className={styles.table}
        >
          <thead>
            <tr>
              <th scope="col" style={{ textAlign: 'left' }}>
                {t('coverage.heatMap.service')}
              </th>
              <th scope="col">{t('coverage.heatMap.risk')}</th>
              {faults.map(type => (
                <th key={type} scope="col">
                  <div className={styles.fault}>
                    {t(`labels.fault.${type}`)}
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.map(({ service, entityRef, risk, cells }) => (
              <tr key={service}>
                <th scope="row">
                  <ServiceLink service={service} entityRef={entityRef} />
                </th>
                <td>{formatScore(risk)}</td>
                {faults.map(type => (
                  <td key={type}>
                    <Block cells={cells.filter(cell => cell.fault === type)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Wrap gap="4">
        {getKey(t).map(([label, square]) => (
          <Hint key={label}>
            <span className={styles.swatch} style={lookOf(square)} />
            {label}
          </Hint>
        ))}
        <Hint>{t('coverage.heatMap.darkerMeansMoreDrills')}</Hint>
      </Wrap>
      <Pager
        offset={offset}
        pageSize={PAGE_SIZE}
        total={rows.length}
        onChange={setOffset}
      />
    </>
  );
}
