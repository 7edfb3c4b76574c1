import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { ConfirmButton } from '../../common';

export function StopAllButton(): JSX.Element | null {
  const t = useTranslate();
  const { data } = useQuery('getSafety', []);
  if (data?.halt) return null;
  return (
    <ConfirmButton
      destructive
      label={t('safety.stopAllButton.stopAll')}
      question={t('safety.stopAllButton.stopEveryDrill')}
      consequence={t('safety.stopAllButton.consequence')}
      perform={(api, reason) => api.stopAll({ reason })}
    />
  );
}
