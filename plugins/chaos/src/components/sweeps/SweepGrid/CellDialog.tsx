import { Dialog, DialogBody, DialogHeader, Text } from '@backstage/ui';
import { SweepCell } from '@faultline/plugin-chaos-common';
import { Code, Pill, Stack, Topic, Wrap } from '../../common';
import { CallTrace } from '../CallTrace';
import { edgeName, faultName, STATES } from '../words';

export function CellDialog({
  route,
  cell,
  onClose,
}: {
  route: string;
  cell: SweepCell;
  onClose(): void;
}): JSX.Element {
  const { reason, onlyAfter, cases, trace, replay } = cell;
  return (
    <Dialog isOpen onOpenChange={onClose} width={920}>
      <DialogHeader>
        {route} without {edgeName(cell)}
      </DialogHeader>
      <DialogBody>
        <Stack gap="5">
          {reason && <Text>Not tested. {reason}</Text>}
          {onlyAfter && (
            <Text>
              The route makes this call only after a failure of{' '}
              {onlyAfter.map(edgeName).join(' and ')}, so each case has that
              too.
            </Text>
          )}
          {cases.length > 0 && (
            <Topic title="What was tried">
              {cases.map(({ faults, outcome, answer, traceId }) => (
                <Wrap key={traceId}>
                  <Pill tone={STATES[outcome].tone}>
                    {STATES[outcome].label}
                  </Pill>
                  <Text>
                    {faultName(faults[faults.length - 1])}: {answer}
                  </Text>
                </Wrap>
              ))}
            </Topic>
          )}
          {trace && (
            <Topic title="The worst case">
              <CallTrace trace={trace} />
            </Topic>
          )}
          {replay && <Code text={replay} name="the command that replays it" />}
        </Stack>
      </DialogBody>
    </Dialog>
  );
}
