import { describeWith } from '@faultline/test-support';
import { visitShop } from './support/visitShop';

const TAB = '/catalog/default/component/checkout/chaos';

describeWith({ programs: ['chromium'] }, 'a sweep', () => {
  const visit = visitShop();

  it("fills the grid on the service's tab, where a cell opens its evidence", async () => {
    const { portal, visitor } = visit;
    const { page } = visitor;
    await portal.offered({
      service: 'checkout',
      fault: 'partition',
      dependency: 'payment',
    });
    await visitor.open(TAB);
    const preview = async () => {
      await visitor.button('Sweep all calls').click();
      await page.getByText('What will stop it').waitFor();
    };
    expect(await visitor.screenFlaws(preview)).toEqual([]);
    await visitor.button('Start sweep').click();

    await page.getByText(/^Sweeping: \d+ cases/).waitFor();
    await visitor
      .section('Verdict')
      .getByText(/^Failed: \d+ weaknesses/)
      .waitFor({ timeout: 120_000 });
    const weakness = async () => {
      await visitor
        .button('New: Requests fail when checkout cannot use payment')
        .click();
      await page
        .getByText(/^faultline sweep .*'checkout -> payment: error'$/)
        .waitFor();
    };
    expect(await visitor.screenFlaws(weakness)).toEqual([]);

    await visitor.open(TAB);
    const cell = name => visitor.section('Sweep').getByRole('button', { name });
    await cell(
      /^Held: GET \/checkout.* without checkout → shipping$/,
    ).waitFor();
    await page
      .getByRole('article', {
        name: 'Requests fail when checkout cannot use payment',
      })
      .waitFor();
    const broken = cell(/^Broke: GET \/checkout.* without cart → cart-store$/);
    expect(await visitor.screenFlaws(broken)).toEqual([]);
    const evidence = async () => {
      await broken.click();
      await page
        .getByRole('dialog')
        .getByRole('row', { name: /cart → cart-store .* Error HTTP 503/ })
        .waitFor();
    };
    expect(await visitor.screenFlaws(evidence)).toEqual([]);
  }, 240_000);
});
