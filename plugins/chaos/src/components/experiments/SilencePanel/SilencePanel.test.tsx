import { render, screen } from '@testing-library/react';
import { English } from '../../../__testUtils__/english';
import { SilencePanel } from './SilencePanel';

it('shows what is silenced, what can page and why, and what is not known', () => {
  render(
    <SilencePanel
      alerts={{
        silenced: ['Slow', '<b>Down</b>'].map(name => ({
          name,
          services: ['cart'],
        })),
        paging: [
          { name: 'ShopErrors', services: ['cart'], reason: 'It is shared.' },
        ],
        otherRules: 2,
        silences: ['{app=~"cart"}'],
        doubts: ['Alertmanager did not answer.'],
      }}
    />,
    { wrapper: English },
  );
  const under = (name: string): HTMLElement =>
    screen.getByRole('heading', { name }).parentElement!;
  expect(under('Alerts that will be silenced').textContent).toContain(
    'Slow, <b>Down</b>For cart.',
  );
  expect(under('Alerts that can still page').textContent).toMatch(
    /ShopErrorsFor cart\. It is shared\..*2 other rules/,
  );
  expect(screen.getByText('Alertmanager did not answer.')).toBeTruthy();
});

it('promises no silence that cannot be set', () => {
  const none = {
    silenced: [],
    paging: [],
    otherRules: 0,
    silences: [],
    doubts: [],
  };
  render(
    <SilencePanel alerts={{ ...none, failure: 'Alertmanager is away.' }} />,
    { wrapper: English },
  );
  expect(screen.getByText(/Its alerts will page/)).toBeVisible();
  expect(screen.queryByText(/will be silenced/)).toBeNull();
});
