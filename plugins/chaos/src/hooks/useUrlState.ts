import { useSearchParams } from 'react-router-dom';

type Values = Record<string, string | undefined>;

/** Filters kept in the address, so that a view can be shared and survives Back. */
export function useUrlState(): [Values, (changes: Values) => void] {
  const [params, setParams] = useSearchParams();
  const values: Values = Object.fromEntries(params);

  function change(changes: Values): void {
    // Any other change goes back to the first page.
    const next = Object.entries({ ...values, offset: undefined, ...changes });
    setParams(
      next.flatMap(([key, value]): [string, string][] =>
        value ? [[key, value]] : [],
      ),
      { replace: true },
    );
  }

  return [values, change];
}
