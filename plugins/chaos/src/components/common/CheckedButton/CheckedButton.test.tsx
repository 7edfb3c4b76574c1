import { fireEvent, render, screen } from '@testing-library/react';
import { CheckedButton } from './CheckedButton';

it.each([
  ['counts once the check allows it', { draft: 1, isAllowed: true }, 1],
  ['is dropped if the check refuses', { draft: 1, isAllowed: false }, 0],
  ['is dropped if the draft has changed', { draft: 2, isAllowed: true }, 0],
])('a click during the check %s', (_, checked, runs) => {
  const action = { run: jest.fn(), isPending: false };
  const button = (
    props: { draft: number; isAllowed: boolean },
    isChecking = false,
  ) => (
    <CheckedButton {...props} isChecking={isChecking} action={action}>
      Start
    </CheckedButton>
  );
  const { rerender } = render(button({ draft: 1, isAllowed: false }, true));
  fireEvent.click(screen.getByText('Start'));
  expect(action.run).not.toHaveBeenCalled();
  rerender(button(checked));
  rerender(button({ draft: 1, isAllowed: true }));
  expect(action.run).toHaveBeenCalledTimes(runs);
});
