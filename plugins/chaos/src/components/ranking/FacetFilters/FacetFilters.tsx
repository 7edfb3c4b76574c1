import { Select } from '@backstage/ui';
import { Facet, RankingPage } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { shortName } from '../../../format/words';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';

const ALL = '*';
// A large catalog has thousands of owners. Typing finds those that are not listed.
const MAX_OPTIONS = 50;

/** Sets one filter in the address. */
export function FacetSelect({
  name,
  facets = [],
}: {
  name: 'owner' | 'system';
  facets?: Facet[];
}): JSX.Element {
  const t = useTranslate();
  const [{ [name]: value }, setUrlState] = useUrlState();
  const [typed, setTyped] = useState('');
  const options = facets
    .filter(facet =>
      shortName(facet.value).includes(typed.trim().toLocaleLowerCase('en-US')),
    )
    .slice(0, MAX_OPTIONS)
    .map(facet => ({
      id: facet.value,
      label: `${shortName(facet.value)} (${formatCount(facet.count)})`,
    }));
  const chosen =
    value && !options.some(({ id }) => id === value)
      ? [{ id: value, label: shortName(value) }]
      : [];
  return (
    <Select
      aria-label={t(`ranking.facetFilters.names.${name}`)}
      options={[
        { id: ALL, label: t(`ranking.facetFilters.all.${name}`) },
        ...chosen,
        ...options,
      ]}
      search={{ mode: 'server', inputValue: typed, onInputChange: setTyped }}
      value={value ?? ALL}
      onChange={key =>
        setUrlState({ [name]: key === ALL ? undefined : String(key) })
      }
      style={{ flex: '0 0 200px' }}
    />
  );
}

/** Sets the owner and the system in the address. */
export function FacetFilters({
  facets,
}: {
  facets?: RankingPage['facets'];
}): JSX.Element {
  return (
    <>
      <FacetSelect name="owner" facets={facets?.owners} />
      <FacetSelect name="system" facets={facets?.systems} />
    </>
  );
}
