import { useTranslationRef } from '@backstage/frontend-plugin-api';
import { createElement, Fragment, ReactNode, useMemo } from 'react';
import { chaosTranslationRef } from './chaosTranslationRef';
import { Translate } from './Translate';

type Lookup = (key: string, options: object) => string;

// A noncharacter, which no message holds.
const SEAM = '\uFDD0';

/**
 * i18next is given only the names of the values, and the values go in afterwards. It would
 * otherwise fill in a `{{placeholder}}` that is part of a user's text.
 */
function fillIn(
  lookUp: Lookup,
  key: string,
  values: Record<string, ReactNode> = {},
): ReactNode {
  const { count } = values;
  const names = Object.keys(values).map(name => [name, SEAM + name + SEAM]);
  const replace = { ...Object.fromEntries(names), count };
  const parts = lookUp(key, { count, replace })
    .split(SEAM)
    .map((part, index) => (index % 2 ? values[part] : part));
  return parts.every(part => ['string', 'number'].includes(typeof part))
    ? parts.join('')
    : createElement(Fragment, null, ...parts);
}

export function useTranslate(): Translate {
  const lookUp = useTranslationRef(chaosTranslationRef).t as unknown as Lookup;
  return useMemo(() => fillIn.bind(null, lookUp) as Translate, [lookUp]);
}
