import { Button, Flex } from '@backstage/ui';
import StopIcon from '@material-ui/icons/Stop';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert } from '../../common';

/** Stops at once, without a question: stopping is always safe. It can be pressed again. */
export function StopButton({
  drillId,
  isStopping,
}: {
  drillId: string;
  isStopping?: boolean;
}): JSX.Element {
  const t = useTranslate();
  const stop = useAction(api => api.stopDrill(drillId), { repeatable: true });
  return (
    <Flex direction="column" align="end" gap="2">
      <Button
        destructive
        iconStart={<StopIcon fontSize="small" />}
        onPress={() => stop.run()}
      >
        {isStopping || stop.isPending
          ? t('safety.stopButton.stopping')
          : t('safety.stopButton.stop')}
      </Button>
      <FailureAlert
        title={t('safety.stopButton.couldNotStopDrill')}
        error={stop.error}
      />
    </Flex>
  );
}
