import { Alert } from '@backstage/ui';
import { Halt } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { useTranslate } from '../../../translations';
import { ConfirmButton, Timestamp } from '../../common';

export function HaltAlert({
  halt,
  mayLift,
}: {
  halt: Halt;
  mayLift: boolean;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Alert
      role="alert"
      icon
      status="danger"
      title={t('safety.haltAlert.stopAllIsInForce')}
      description={
        <>
          <div>
            {halt.reason
              ? t('safety.haltAlert.stoppedEveryDrill', {
                  by: shortName(halt.by),
                  when: <Timestamp at={halt.at} />,
                  reason: halt.reason,
                })
              : t('safety.haltAlert.byStoppedEveryDrillWhen', {
                  by: shortName(halt.by),
                  when: <Timestamp at={halt.at} />,
                })}
          </div>
          <div>{t('safety.haltAlert.noDrillCanStart')}</div>
        </>
      }
      customActions={
        mayLift && (
          <ConfirmButton
            label={t('safety.haltAlert.liftStopAll')}
            question={t('safety.haltAlert.allowDrillsAgain')}
            consequence={t('safety.haltAlert.consequence')}
            perform={(api, reason) => api.liftStopAll({ reason })}
          />
        )
      }
    />
  );
}
