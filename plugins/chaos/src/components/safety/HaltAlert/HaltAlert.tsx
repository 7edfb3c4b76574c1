import { Alert } from '@backstage/ui';
import { Halt } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { ConfirmButton, Timestamp } from '../../common';

export function HaltAlert({
  halt,
  mayLift,
}: {
  halt: Halt;
  mayLift: boolean;
}): JSX.Element {
  return (
    <Alert
      role="alert"
      icon
      status="danger"
      title="Stop all is in force"
      description={
        <>
          <div>
            {shortName(halt.by)} stopped every drill <Timestamp at={halt.at} />
            {halt.reason ? `: “${halt.reason}”` : '.'}
          </div>
          <div>No drill can start until an administrator lifts it.</div>
        </>
      }
      customActions={
        mayLift && (
          <ConfirmButton
            label="Lift Stop all"
            question="Allow drills again?"
            consequence="New drills can then start. Those that were stopped do not resume."
            perform={(api, reason) => api.liftStopAll({ reason })}
          />
        )
      }
    />
  );
}
