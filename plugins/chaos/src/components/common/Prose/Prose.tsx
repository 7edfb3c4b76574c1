import { Children, ReactNode } from 'react';
import { inPlainWords } from '../../../format/inPlainWords';

/** Shows the sentences among its children in plain words. */
export function Prose({ children }: { children: ReactNode }): JSX.Element {
  return (
    <>
      {Children.map(children, child =>
        typeof child === 'string' ? inPlainWords(child) : child,
      )}
    </>
  );
}
