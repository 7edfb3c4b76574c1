import { Select } from '@backstage/ui';
import { useDeferredValue, useState } from 'react';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';

/** Searches all that are ranked, also those that the filters hide. */
export function ServiceFinder({
  value,
  onChange,
}: {
  value?: string;
  onChange(service: string): void;
}): JSX.Element {
  const t = useTranslate();
  const [typed, setTyped] = useState('');
  const search = useDeferredValue(typed.trim()) || undefined;
  const { data } = useQuery('getRanking', [{ search, limit: 20 }], {
    keepPreviousData: true,
  });
  const services = new Set([
    ...(data?.items.map(place => place.service) ?? []),
    ...(value ? [value] : []),
  ]);
  return (
    <Select
      aria-label={t('topology.serviceFinder.findService')}
      placeholder={t('topology.serviceFinder.findService')}
      options={[...services].map(id => ({ id, label: id }))}
      search={{ mode: 'server', inputValue: typed, onInputChange: setTyped }}
      value={value ?? null}
      onChange={key => key && onChange(String(key))}
      style={{ flex: '0 0 240px' }}
    />
  );
}
