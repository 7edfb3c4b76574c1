import { Campaign, Gate } from '@faultline/plugin-chaos-common';
import { describeWith } from '@faultline/test-support';
import { visitShop, WEAK_CART } from './support/visitShop';

const TAB = '/catalog/default/component/cart/chaos';
const TITLE = 'cart has no fallback for when cart-store cannot be reached';

// It has a portal of its own, because `npm start` does not hand out its sandbox.
describeWith({ programs: ['chromium'] }, 'a finding', () => {
  const visit = visitShop(WEAK_CART);
  let before: Campaign;

  it('names the missing fallback, and closes when the rerun on the hardened shop passes', async () => {
    const { sandbox, portal, visitor } = visit;
    const { page } = visitor;
    const finding = page.getByRole('article', { name: TITLE });
    const gate = () => portal.call<Gate>('/gate?entityRef=cart');
    const offered = await portal.offered({
      service: 'cart',
      fault: 'partition',
      dependency: 'cart-store',
    });
    // Only the part of the shop behind /cart runs.
    const requests = offered.workload.requests.filter(
      ({ method, path }) => method === 'GET' && path.startsWith('/cart'),
    );
    const experiments = [
      { ...offered, workload: { ...offered.workload, requests } },
    ];
    await visitor.open('/catalog/default/group/team-orders/chaos');
    const standing = visitor.section('Standing');
    await standing.getByText(/^0 of \d+ cells/).waitFor();
    before = await portal.call<Campaign>('/campaigns', {
      title: 'Before the fix',
      source: { kind: 'list', experiments },
    });

    // Every card of the team's page follows, with no reload.
    await finding.waitFor();
    await standing.getByText(/^1 of \d+ cells/).waitFor();
    await visitor
      .section('Services')
      .getByText(/^1 of \d+ cells/)
      .waitFor();
    await visitor
      .section('Campaigns')
      .getByText(/^1 of 1 run ended/)
      .waitFor();
    await visitor.section('Drills').getByRole('link').click();
    await visitor.section('Edges').getByText('Hard', { exact: true }).waitFor();
    await visitor.open(TAB);
    await finding
      .getByText('Give cart a fallback for when cart-store cannot be reached')
      .waitFor();
    await visitor
      .section('Resilience')
      .getByText('0 of 100', { exact: true })
      .waitFor();
    expect((await gate()).reasons).toContain(
      `Open finding in sandbox: ${TITLE}.`,
    );

    await sandbox.switchVariant('hardened');
    await finding.getByRole('button', { name: 'Rerun the drill' }).click();
    await visitor.button('Start drill').click();
    expect(await visitor.section('Verdict').innerText()).toContain('Passed: ');
    await visitor
      .section('Previous run')
      .getByText('the previous run failed, and this one passed')
      .waitFor();

    await visitor.open(TAB);
    await visitor
      .section('Findings')
      .getByRole('radio', { name: /^Closed/ })
      .click();
    await finding.getByText('A rerun passed.').waitFor();
    await visitor
      .section('Dependencies')
      .getByText('Soft', { exact: true })
      .waitFor();
    expect(await gate()).toMatchObject({ passed: true, openFindings: [] });
  }, 300_000);

  it('shows its fix when the campaign that found it is run again, and the two are compared', async () => {
    const { visitor } = visit;
    const { page } = visitor;
    await visitor.open(`/chaos/campaigns?campaign=${before.id}`);
    await visitor.section('Findings').getByText(TITLE).waitFor();
    await visitor.link('Run again').click();
    await visitor.useKeyboardOn(visitor.button('Start campaign'));
    await page.getByText('1 of 1 run ended: 1 passed.').waitFor();
    expect(await visitor.download('Download CSV')).toMatch(
      /"Before the fix \(again\)",1,.*"passed"/,
    );

    await visitor.choose('Compare with', /^Before the fix/);
    const held = page.getByRole('row', { name: /^Hypothesis held/ });
    expect(await held.innerText()).toMatch(/0%\s+100%\s+1\.00, large/);
    expect(await visitor.screenFlaws(held)).toEqual([]);
    expect(visitor.mishaps).toEqual([]);
  }, 240_000);
});
