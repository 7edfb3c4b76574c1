import { errorApiRef, translationApiRef } from '@backstage/frontend-plugin-api';
import { MockErrorApi, mockApis, TestApiProvider } from '@backstage/test-utils';
import { renderHook } from '@testing-library/react';
import { ReactNode, useState } from 'react';
import { useTranslate } from '../translations';

/** All that a component needs to show its messages, without an app around it. */
export function English({ children }: { children: ReactNode }): JSX.Element {
  const [translation] = useState(mockApis.translation);
  const [errors] = useState(() => new MockErrorApi());
  return (
    <TestApiProvider
      apis={[
        [translationApiRef, translation],
        [errorApiRef, errors],
      ]}
    >
      {children}
    </TestApiProvider>
  );
}

export const t = renderHook(useTranslate, { wrapper: English }).result.current;
