import { Select } from '@backstage/ui';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';

const FIRST_USABLE = '*';

/** Any service's offers name every environment. */
export function EnvironmentSelect({
  entityRef,
  value,
  onChange,
}: {
  entityRef: string;
  value?: string;
  onChange(value?: string): void;
}): JSX.Element | null {
  const t = useTranslate();
  const { environments = [] } =
    useQuery('getOffers', [{ entityRef }], ON_DEMAND).data ?? {};
  if (environments.length < 2) return null;
  return (
    <Select
      label={t('campaigns.environmentSelect.environment')}
      options={[
        {
          id: FIRST_USABLE,
          label: t('campaigns.environmentSelect.firstThatFits'),
        },
        ...environments.map(({ name }) => ({ id: name, label: name })),
      ]}
      value={value ?? FIRST_USABLE}
      onChange={key => onChange(key === FIRST_USABLE ? undefined : String(key))}
      style={{ flex: '0 0 200px' }}
    />
  );
}
