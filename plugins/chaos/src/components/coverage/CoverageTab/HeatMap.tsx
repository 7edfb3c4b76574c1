import {
  CoverageRow,
  FAULT_TYPES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import { formatScore } from '../../../format/numbers';
import { colorOf, TRACK_COLOR } from '../../../format/tones';
import { countOf, toLabel } from '../../../format/words';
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

function describe({
  profile,
  drills,
  lastPassed,
}: CoverageRow['cells'][number]): string {
  return drills === 0
    ? `${profile}: not covered`
    : `${profile}: ${countOf(drills, 'drill')}, last ${
        lastPassed ? 'passed' : 'failed'
      }`;
}

/** The workloads of one service and fault. */
function Block({ cells }: { cells: CoverageRow['cells'] }): JSX.Element | null {
  const styles = useStyles();
  if (cells.length === 0) return null;
  const label = cells.map(describe).join('; ');
  return (
    <div role="img" aria-label={label} title={label} className={styles.block}>
      {RATE_PROFILES.map(profile => {
        const cell = cells.find(each => each.profile === profile);
        return <span key={profile} style={cell && lookOf(cell)} />;
      })}
    </div>
  );
}

const KEY: [string, Square][] = [
  ['Not covered', { drills: 0 }],
  ['Last drill passed', { drills: 2, lastPassed: true }],
  ['Last drill failed', { drills: 2, lastPassed: false }],
];

export function HeatMap({ rows }: { rows: CoverageRow[] }): JSX.Element {
  const styles = useStyles();
  const [offset, setOffset] = useState(0);
  const page = rows.slice(offset, offset + PAGE_SIZE);
  const faults = FAULT_TYPES.filter(type =>
    page.some(row => row.cells.some(cell => cell.fault === type)),
  );
  return (
    <>
      <div className={styles.frame}>
        <table aria-label="Heat map" className={styles.table}>
          <thead>
            <tr>
              <th scope="col" style={{ textAlign: 'left' }}>
                Service
              </th>
              <th scope="col">Risk</th>
              {faults.map(type => (
                <th key={type} scope="col">
                  <div className={styles.fault}>{toLabel(type)}</div>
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
        {KEY.map(([label, square]) => (
          <Hint key={label}>
            <span className={styles.swatch} style={lookOf(square)} />
            {label}
          </Hint>
        ))}
        <Hint>
          Darker means more drills. Each block has steady and spike above,
          sawtooth and adversarial below. A gap does not apply or is not
          allowed.
        </Hint>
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
