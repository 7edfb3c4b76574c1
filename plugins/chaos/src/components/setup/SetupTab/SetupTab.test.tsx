import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { configure, fireEvent, screen } from '@testing-library/react';
import { FakeBackend } from '../../../__testUtils__/FakeBackend';
import { chaosApiRef } from '../../../api/ChaosApi';
import { SetupTab } from './SetupTab';

configure({ asyncUtilTimeout: 60_000 });

it('says what to do next, until a new check finds it done', async () => {
  const title = 'Environment staging';
  const check = { passed: false, message: 'No label.', remedy: 'Label it.' };
  const extra = { passed: false, optional: true, message: 'No Litmus.' };
  const checkedAt = new Date().toISOString();
  const backend = new FakeBackend();
  backend.routes['GET /setup'] = {
    checkedAt,
    groups: [{ title, checks: [check, extra] }],
    next: { group: title, check },
  };
  await renderInTestApp(
    <TestApiProvider apis={[[chaosApiRef, backend.client]]}>
      <SetupTab />
    </TestApiProvider>,
  );
  expect(await screen.findByText('Do this next: Label it.')).toBeVisible();
  expect(screen.getByText('1 to fix')).toBeVisible();

  backend.routes['GET /setup'] = {
    checkedAt,
    groups: [{ title, checks: [extra] }],
  };
  fireEvent.click(screen.getByText('Check again'));
  expect(await screen.findByText('Ready')).toBeVisible();
  expect(screen.getByText(/Everything that a drill needs/)).toBeVisible();
  expect(screen.getByText('No Litmus.')).toBeVisible();

  backend.routes['GET /setup'] = {
    checkedAt,
    groups: [{ title, checks: [{ ...extra, broken: true }] }],
  };
  fireEvent.click(screen.getByText('Check again'));
  expect(await screen.findByText(/Drills can run all the same/)).toBeVisible();
  expect(screen.queryByText(/Everything that a drill needs/)).toBeNull();
});
