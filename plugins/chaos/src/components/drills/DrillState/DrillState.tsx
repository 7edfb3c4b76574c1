import { DrillSummary } from '@faultline/plugin-chaos-common';
import { VERDICT_TONES } from '../../../format/tones';
import { toLabel } from '../../../format/words';
import { Pill, Wrap } from '../../common';
import { STAGE_LABELS } from '../stages';

/** A drill's verdict or, while it runs, its stage. */
export function DrillState({ drill }: { drill: DrillSummary }): JSX.Element {
  if (!drill.verdict) {
    return (
      <Pill tone="info">
        {drill.stage === 'queued'
          ? 'Waiting'
          : `Running: ${STAGE_LABELS[drill.stage]}`}
      </Pill>
    );
  }
  return (
    <Wrap gap="1">
      <Pill tone={VERDICT_TONES[drill.verdict]}>{toLabel(drill.verdict)}</Pill>
      {drill.cleanup === 'unconfirmed' && (
        <Pill tone="danger">Not cleaned up</Pill>
      )}
    </Wrap>
  );
}
