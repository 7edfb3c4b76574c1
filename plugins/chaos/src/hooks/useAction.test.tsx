import { TestApiProvider } from '@backstage/test-utils';
import { act, renderHook } from '@testing-library/react';
import { chaosApiRef } from '../api/ChaosApi';
import { useAction } from './useAction';

it.each([
  [false, ['a', 'b', 'a']],
  [true, ['a', 'a', 'b', 'a']],
])(
  'does what is under way again only if it is repeatable (%s)',
  async (repeatable, expected) => {
    const done: string[] = [];
    const { result } = renderHook(
      () =>
        useAction(async (_, name: string) => done.push(name), { repeatable }),
      {
        wrapper: ({ children }) => (
          <TestApiProvider apis={[[chaosApiRef, {}]]}>
            {children}
          </TestApiProvider>
        ),
      },
    );
    await act(() =>
      Promise.all(['a', 'a', 'b'].map(name => result.current.run(name))),
    );
    await act(() => result.current.run('a'));
    expect(done).toEqual(expected);
  },
);
