import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { configure, fireEvent, screen, waitFor } from '@testing-library/react';
import { FakeBackend } from '../../../__testUtils__/FakeBackend';
import { chaosApiRef } from '../../../api/ChaosApi';
import { FixDialog } from './FixDialog';

configure({ asyncUtilTimeout: 60_000 });

it('asks for the diff on screen, and shows the new one if the file has changed', async () => {
  const offer = { kind: 'pull-request' as const, title: 'Run 2 replicas' };
  const preview = (digest: string) => ({
    ...offer,
    body: 'Evidence',
    repository: 'https://git.invalid/shop/web',
    base: 'main',
    patch: `@@ -1 +1 @@\n+${digest}\n`,
    digest,
    canRerun: true,
  });
  const backend = new FakeBackend();
  const onClose = jest.fn();
  backend.routes['POST /findings/f/fix-previews'] = preview('old');
  await renderInTestApp(
    <TestApiProvider apis={[[chaosApiRef, backend.client]]}>
      <FixDialog findingId="f" offer={offer} onClose={onClose} />
    </TestApiProvider>,
  );
  const button = async () => {
    const found = await screen.findByRole('button', { name: /^Open the/ });
    await waitFor(() => expect(found).toBeEnabled());
    await waitFor(() => expect(found).not.toHaveAttribute('data-pending'));
    return found;
  };
  await screen.findByText('+old');

  backend.routes['POST /findings/f/fix-previews'] = preview('new');
  backend.routes['POST /findings/f/fix'] = { reason: 'It has changed.' };
  fireEvent.click(await button());
  await screen.findByText('+new');
  expect(screen.getByText('It has changed.')).toBeVisible();
  expect(onClose).not.toHaveBeenCalled();

  backend.routes['POST /findings/f/fix'] = { stage: 'open' };
  fireEvent.click(screen.getByRole('checkbox'));
  fireEvent.click(await button());
  await waitFor(() => expect(onClose).toHaveBeenCalled());
  expect(backend.callsTo('POST /findings/f/fix').map(c => c.body)).toEqual([
    { digest: 'old', rerun: false },
    { digest: 'new', rerun: true },
  ]);
});
