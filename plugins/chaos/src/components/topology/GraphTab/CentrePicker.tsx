import { Select } from '@backstage/ui';
import { useDeferredValue, useState } from 'react';
import { useQuery } from '../../../hooks/useQuery';

const RISKIEST = '*';

/** Chooses the service that the graph is drawn around, from all that are ranked. */
export function CentrePicker({
  value,
  onChange,
}: {
  value?: string;
  onChange(service: string | undefined): void;
}): JSX.Element {
  const [typed, setTyped] = useState('');
  const search = useDeferredValue(typed.trim()) || undefined;
  const { data } = useQuery('getRanking', [{ search, limit: 20 }], {
    keepPreviousData: true,
  });
  const services = new Set([
    ...(value ? [value] : []),
    ...(data?.items.map(place => place.service) ?? []),
  ]);
  return (
    <Select
      aria-label="Services to draw"
      options={[
        { id: RISKIEST, label: 'The riskiest services' },
        ...[...services].map(id => ({ id, label: `Around ${id}` })),
      ]}
      search={{ mode: 'server', inputValue: typed, onInputChange: setTyped }}
      value={value ?? RISKIEST}
      onChange={key => onChange(key === RISKIEST ? undefined : String(key))}
      style={{ flex: '0 0 260px' }}
    />
  );
}
