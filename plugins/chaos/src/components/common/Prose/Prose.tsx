import {
  Children,
  Fragment,
  isValidElement,
  PropsWithChildren,
  ReactNode,
} from 'react';
import { inPlainWords } from '../../../format/inPlainWords';

/** Shows the sentences among its children in plain words. */
export function Prose({ children }: { children: ReactNode }): JSX.Element {
  return (
    <>
      {Children.map(children, child => {
        if (typeof child === 'string') return inPlainWords(child);
        // A message that holds an element is a fragment.
        return isValidElement<PropsWithChildren>(child) &&
          child.type === Fragment ? (
          <Prose>{child.props.children}</Prose>
        ) : (
          child
        );
      })}
    </>
  );
}
