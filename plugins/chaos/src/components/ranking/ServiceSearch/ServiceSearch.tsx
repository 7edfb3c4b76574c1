import { SearchField } from '@backstage/ui';
import { useEffect, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';

const PAUSE_MS = 250;

/** A search box that reports its text once typing pauses. */
export function ServiceSearch({
  value = '',
  onChange,
}: {
  value?: string;
  onChange(value: string): void;
}): JSX.Element {
  const [typed, setTyped] = useState(value);
  // Only a cleared search is taken over: anything else could overwrite what is being typed.
  useEffect(() => {
    if (!value) setTyped('');
  }, [value]);
  useDebounce(
    () => typed.trim() !== value && onChange(typed.trim()),
    PAUSE_MS,
    [typed],
  );
  return (
    <SearchField
      aria-label="Search services"
      placeholder="Search services"
      maxLength={300}
      value={typed}
      onChange={setTyped}
      style={{ flex: '0 1 280px' }}
    />
  );
}
