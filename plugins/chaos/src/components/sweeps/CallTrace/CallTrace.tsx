import { SweepTrace, TracedCall } from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { colorOf, TRACK_COLOR, Tone } from '../../../format/tones';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Stack } from '../../common';
import { edgeName } from '../words';

const useStyles = makeStyles({
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    font: 'var(--bui-font-size-2) var(--bui-font-regular)',
    '& th, & td': { padding: '4px 8px 4px 0', textAlign: 'left' },
    '& th': { color: 'var(--bui-fg-secondary)', fontWeight: 'normal' },
    '& tbody tr': { borderTop: '1px solid var(--bui-border-1)' },
    '& td:first-child': { overflowWrap: 'anywhere' },
  },
  track: {
    height: 10,
    minWidth: 160,
    borderRadius: 2,
    background: TRACK_COLOR,
  },
  bar: { height: 10, minWidth: 3, borderRadius: 2 },
});

function endOf(t: Translate, { end, status, grpcStatus }: TracedCall): string {
  if (end !== 'answered') return t(`sweeps.callTrace.ends.${end}`);
  return grpcStatus === undefined
    ? t('sweeps.callTrace.http', { status: String(status) })
    : t('sweeps.callTrace.grpcCode', { grpcStatus });
}

function toneOf({ fault, end, status = 0, grpcStatus }: TracedCall): Tone {
  if (fault) return 'danger';
  return end !== 'answered' || status >= 400 || grpcStatus ? 'warning' : 'info';
}

/** The calls of one marked request, on one time line. */
export function CallTrace({ trace }: { trace: SweepTrace }): JSX.Element {
  const t = useTranslate();
  const styles = useStyles();
  const { calls, route, answer, traceId } = trace;
  const start = Math.min(...calls.map(call => call.startedAt));
  const span =
    Math.max(...calls.map(call => call.startedAt + call.durationMs)) - start ||
    1;
  const share = (ms: number): string => `${(99 * ms) / span}%`;
  return (
    <Stack gap="2">
      <table aria-label={t('sweeps.callTrace.calls')} className={styles.table}>
        <thead>
          <tr>
            <th scope="col">{t('sweeps.callTrace.call')}</th>
            <th scope="col">{t('sweeps.callTrace.fault')}</th>
            <th scope="col">{t('sweeps.callTrace.end')}</th>
            <th scope="col" style={{ width: '35%' }}>
              {t('sweeps.callTrace.time')}
            </th>
          </tr>
        </thead>
        <tbody>
          {calls.map((call, index) => (
            <tr key={index}>
              <td>
                {edgeName(call)} <Hint>{call.operation}</Hint>
              </td>
              <td>{call.fault ? t(`labels.callFault.${call.fault}`) : '–'}</td>
              <td>
                {t('sweeps.callTrace.endAndDuration', {
                  end: endOf(t, call),
                  duration: call.durationMs,
                })}
              </td>
              <td>
                <div className={styles.track}>
                  <div
                    className={styles.bar}
                    style={{
                      marginLeft: share(call.startedAt - start),
                      width: share(call.durationMs),
                      background: colorOf(toneOf(call)),
                    }}
                  />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Hint>
        {t('sweeps.callTrace.gaveYourTracingSystem', {
          route,
          answer,
          traceId,
        })}
      </Hint>
    </Stack>
  );
}
