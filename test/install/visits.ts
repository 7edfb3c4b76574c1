import assert from 'node:assert/strict';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Visitor } from '../browser/support/Visitor';

type Visit = (
  visitor: Visitor,
  shoot: (name: string) => Promise<unknown>,
) => Promise<string>;

/** Screenshots go to `<prefix>-<name>.png`. Under `yarn start`, the backend has an address of its own. */
export async function inChromium(
  url: string,
  prefix: string,
  visit: Visit,
  backendUrl = url,
): Promise<string> {
  const visitor = await Visitor.arrive(url);
  const shoot = (name: string) =>
    visitor.page.screenshot({ path: `${prefix}-${name}.png`, fullPage: true });
  try {
    await visitor.page.route(`${backendUrl}/**`, route => route.continue());
    await visitor.open('/');
    await visitor.link('Chaos').click();
    const seen = await visit(visitor, shoot);
    assert.deepEqual(visitor.mishaps, []);
    return seen;
  } catch (error) {
    await shoot('failure');
    throw error;
  } finally {
    await visitor.leave();
  }
}

const tab = ({ page }: Visitor, name: string) =>
  page.getByRole('main').last().locator(`a[href$="/chaos/${name}"]`).first();

/** The catalog fills for a while after a first start. */
async function checkSetupUntil(visitor: Visitor, words: RegExp) {
  await tab(visitor, 'setup').click();
  await waitFor(
    `the set-up check to say ${words}`,
    async () => {
      const text = await visitor.page.locator('body').innerText();
      if (words.test(text)) return true;
      await visitor.button('Check again').click();
      throw new Error(text);
    },
    { timeoutMs: 180_000, intervalMs: 5000 },
  );
}

export const seeRanking: Visit = async (visitor, shoot) => {
  await checkSetupUntil(visitor, /Do this next: Add a test cluster/);
  await shoot('setup');
  await tab(visitor, 'ranking').click();
  await visitor.page
    .getByRole('grid', { name: 'Ranking' })
    .getByText('example-website')
    .first()
    .waitFor();
  return "It ranks the new app's own service, and asks for an environment.";
};

/** From a service's Chaos tab to a conclusive verdict. */
export const runOffered: Visit = async (visitor, shoot) => {
  await visitor.button('Preview and run').click();
  await visitor.button('Start drill').click();
  await visitor.section('Verdict').waitFor({ timeout: 600_000 });
  await shoot('report');
  const report: DrillReport = JSON.parse(
    await visitor.download('Download JSON'),
  );
  assert(report.injection?.proven, report.summary);
  assert.equal(report.cleanup, 'confirmed');
  assert.notEqual(report.hypothesisHeld, null, report.summary);
  return report.summary;
};

export const runDrill: Visit = async (visitor, shoot) => {
  const { page } = visitor;
  await checkSetupUntil(visitor, /Everything that a drill needs is in place/);
  await shoot('setup');
  await tab(visitor, 'ranking').click();
  await page
    .getByRole('grid', { name: 'Ranking' })
    .getByRole('link')
    .first()
    .click();

  await visitor.button('Preview and run').click();
  await page.getByRole('radio', { name: 'Adversarial' }).click();
  await page.getByText(/Drawn by the TimeVAE/).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await shoot('service');

  return runOffered(visitor, shoot);
};
