import { Alert, ButtonLink } from '@backstage/ui';
import { TargetLock } from '@faultline/plugin-chaos-common';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import { ConfirmButton, Prose } from '../../common';

export function LockAlert({
  lock,
  mayRelease,
}: {
  lock: TargetLock;
  mayRelease: boolean;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  return (
    <Alert
      icon
      status="danger"
      title={t('safety.lockAlert.isLockedIn', {
        service: lock.service,
        environment: lock.environment,
      })}
      description={
        <>
          <div>
            <Prose>{lock.message}</Prose>
          </div>
          <div>{t('safety.lockAlert.whatToDo', { remedy: lock.remedy })}</div>
          {!mayRelease && <div>{t('safety.lockAlert.noDrillRuns')}</div>}
        </>
      }
      customActions={
        <>
          <ButtonLink variant="secondary" href={drillPath(lock.drillId)}>
            {t('safety.lockAlert.openReport')}
          </ButtonLink>
          {mayRelease && (
            <ConfirmButton
              label={t('safety.lockAlert.releaseLock')}
              question={t('safety.lockAlert.release', {
                service: lock.service,
              })}
              consequence={t('safety.lockAlert.consequence')}
              perform={(api, reason) =>
                api.releaseLock(lock.drillId, { reason })
              }
            />
          )}
        </>
      }
    />
  );
}
