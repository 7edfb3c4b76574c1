import { SearchField } from '@backstage/ui';
import { useEffect, useRef, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { useTranslate } from '../../../translations';

const PAUSE_MS = 250;

/** A search box that reports its text once typing pauses. */
export function ServiceSearch({
  value = '',
  onChange,
}: {
  value?: string;
  onChange(value: string): void;
}): JSX.Element {
  const t = useTranslate();
  const [typed, setTyped] = useState(value);
  const reported = useRef(value);
  // Its own report comes back late, and must not overwrite what has been typed since.
  useEffect(() => {
    if (value !== reported.current) setTyped((reported.current = value));
  }, [value]);
  useDebounce(
    () => {
      if (typed.trim() !== reported.current)
        onChange((reported.current = typed.trim()));
    },
    PAUSE_MS,
    [typed],
  );
  return (
    <SearchField
      aria-label={t('ranking.serviceSearch.searchServices')}
      placeholder={t('ranking.serviceSearch.searchServices')}
      maxLength={300}
      value={typed}
      onChange={setTyped}
      style={{ flex: '0 1 280px' }}
    />
  );
}
