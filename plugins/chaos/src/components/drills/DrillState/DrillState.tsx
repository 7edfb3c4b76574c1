import { DrillSummary } from '@faultline/plugin-chaos-common';
import { VERDICT_TONES } from '../../../format/tones';
import { toLabel } from '../../../format/words';
import { Pill, Wrap } from '../../common';

/** A drill's verdict or, until it has one, whether it runs. */
export function DrillState({ drill }: { drill: DrillSummary }): JSX.Element {
  if (!drill.verdict) {
    return (
      <Pill tone="info">
        {drill.stage === 'queued' ? 'Waiting' : 'Running'}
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
