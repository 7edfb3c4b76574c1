import { DrillReport } from '@faultline/plugin-chaos-common';
import { describeWith } from '@faultline/test-support';
import { visitShop, WEAK_CART } from './support/visitShop';

describeWith({ programs: ['chromium'] }, 'a drill of several faults', () => {
  const visit = visitShop(WEAK_CART);

  it('is suggested, edited in the preview, run, and reported as it ran', async () => {
    const { portal, visitor } = visit;
    const { page } = visitor;
    const dialog = page.getByRole('dialog');
    const step = (number: number) =>
      dialog.getByRole('group', { name: `Step ${number}`, exact: true });
    const field = (within: typeof dialog, name: string) =>
      within.getByRole('textbox', { name, exact: true });
    const type = async (within: typeof dialog, name: string, text: string) => {
      await field(within, name).fill(text);
      await page.keyboard.press('Enter');
    };
    const choose = async (
      within: typeof dialog,
      label: string,
      option: string,
    ) => {
      await within
        .getByRole('button', { name: new RegExp(`${label}$`) })
        .click();
      await page.getByRole('option', { name: option, exact: true }).click();
      await page.getByRole('listbox').waitFor({ state: 'detached' });
    };
    await portal.offered({
      service: 'cart',
      fault: 'latency',
      dependency: 'cart-store',
    });
    await visitor.open('/catalog/default/component/cart/chaos');
    await visitor.button('Suggest some').click();
    await page
      .getByRole('button', {
        name: /^Preview: .*meanwhile .* from frontend to cart$/,
      })
      .click();
    await dialog.getByRole('list', { name: 'Steps in time' }).waitFor();

    await visitor.button('Add a fault').click();
    await step(3).waitFor();
    await visitor.button('Remove step 3').click();
    await choose(step(2), 'Fault', 'HTTP error');
    await type(step(1), 'Added latency (ms)', '60');
    await type(step(1), 'Jitter (ms)', '7');
    await type(step(2), 'Starts after (s)', '3');
    await type(step(2), 'Duration (s)', '3');
    await type(dialog, 'Minimum success rate (%)', '92.5');
    await type(dialog, 'Error budget (%)', '100');
    await type(step(1), 'Duration (s)', '600');
    await dialog
      .getByText('It cannot start: Duration (s) of step 1 must be at most 270.')
      .waitFor();
    expect(await visitor.button('Start drill').isDisabled()).toBe(true);
    await type(step(1), 'Duration (s)', '6');
    await dialog.getByText(/^It takes about/).waitFor();
    // The click both ends the typing and starts the drill.
    await field(step(2), 'Requests hit (%)').fill('100');
    await visitor.button('Start drill').click();

    await visitor
      .section('Steps')
      .getByText('Live', { exact: true })
      .first()
      .waitFor();
    await visitor.section('Verdict').waitFor();
    const report: DrillReport = JSON.parse(
      await visitor.download('Download JSON'),
    );
    expect(report.summary).toMatch(/^Failed: .* during steps? (1 and )?2 /);
    expect(report).toMatchObject({
      cleanup: 'confirmed',
      experiment: { hypothesis: { minSuccessRate: 0.925 } },
      steps: [
        {
          fault: { latencyMs: 60, durationSeconds: 6 },
          injection: { proven: true },
        },
        {
          fault: { type: 'http-error', percent: 100 },
          injection: { proven: true },
        },
      ],
    });
    expect(await visitor.section('The experiment').innerText()).toMatch(
      /Jitter \(ms\)\s+7\b/,
    );
    expect(await visitor.screenFlaws(visitor.section('Steps'))).toEqual([]);
    expect(visitor.mishaps).toEqual([]);
  }, 180_000);
});
