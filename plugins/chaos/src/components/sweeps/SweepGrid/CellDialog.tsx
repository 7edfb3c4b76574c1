import { Dialog, DialogBody, DialogHeader, Text } from '@backstage/ui';
import { SweepCell } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Code, Pill, Stack, Topic, Wrap } from '../../common';
import { CallTrace } from '../CallTrace';
import { edgeName, faultName, getStates } from '../words';

export function CellDialog({
  route,
  cell,
  onClose,
}: {
  route: string;
  cell: SweepCell;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const { reason, onlyAfter, cases, trace, replay } = cell;
  return (
    <Dialog isOpen onOpenChange={onClose} width={920}>
      <DialogHeader>
        {t('sweeps.cellDialog.without', { route, call: edgeName(cell) })}
      </DialogHeader>
      <DialogBody>
        <Stack gap="5">
          {reason && (
            <Text>{t('sweeps.cellDialog.notTested', { reason })}</Text>
          )}
          {onlyAfter && (
            <Text>
              {t('sweeps.cellDialog.routeMakesThisCall', {
                onlyAfter: onlyAfter
                  .map(edgeName)
                  .reduce((first, second) =>
                    t('common.and', { first, second }),
                  ),
              })}
            </Text>
          )}
          {cases.length > 0 && (
            <Topic title={t('sweeps.cellDialog.whatWasTried')}>
              {cases.map(({ faults, outcome, answer, traceId }) => (
                <Wrap key={traceId}>
                  <Pill tone={getStates(t)[outcome].tone}>
                    {getStates(t)[outcome].label}
                  </Pill>
                  <Text>
                    {faultName(t, faults[faults.length - 1])}: {answer}
                  </Text>
                </Wrap>
              ))}
            </Topic>
          )}
          {trace && (
            <Topic title={t('sweeps.cellDialog.worstCase')}>
              <CallTrace trace={trace} />
            </Topic>
          )}
          {replay && (
            <Code
              text={replay}
              name={t('sweeps.cellDialog.commandThatReplaysIt')}
            />
          )}
        </Stack>
      </DialogBody>
    </Dialog>
  );
}
