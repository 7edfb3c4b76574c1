import { DrillSummary } from '@faultline/plugin-chaos-common';
import { VERDICT_TONES } from '../../../format/tones';
import { useTranslate } from '../../../translations';
import { Pill, Wrap } from '../../common';

/** A drill's verdict or, until it has one, whether it runs. */
export function DrillState({ drill }: { drill: DrillSummary }): JSX.Element {
  const t = useTranslate();
  if (!drill.verdict) {
    return (
      <Pill tone="info">
        {drill.stage === 'queued'
          ? t('drills.drillState.waiting')
          : t('drills.drillState.running')}
      </Pill>
    );
  }
  return (
    <Wrap gap="1">
      <Pill tone={VERDICT_TONES[drill.verdict]}>
        {t(`labels.state.${drill.verdict}`)}
      </Pill>
      {drill.verdict === 'aborted' && drill.hypothesisHeld === false && (
        <Pill tone="danger">{t('drills.drillState.foundWeakness')}</Pill>
      )}
      {drill.cleanup === 'unconfirmed' && (
        <Pill tone="danger">{t('drills.drillState.notCleanedUp')}</Pill>
      )}
    </Wrap>
  );
}
