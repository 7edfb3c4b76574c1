import { DrillReport } from '@faultline/plugin-chaos-common';
import { describeWith, waitFor } from '@faultline/test-support';
import { NpmStart, START_TIMEOUT_MS } from './support/NpmStart';
import { Visitor } from './support/Visitor';

// One visit, in order: starting the portal for each test would take too long.
describeWith(
  { programs: ['chromium', 'ps'] },
  'a new user after npm start',
  () => {
    let portal: NpmStart;
    let visitor: Visitor;
    let first: { url: string; report: DrillReport };

    beforeAll(async () => {
      portal = await NpmStart.create();
      await portal.start();
      visitor = await Visitor.arrive(portal.url);
    }, START_TIMEOUT_MS);

    afterAll(async () => {
      await visitor?.leave();
      await portal.dispose();
    });

    const currentStage = () => visitor.page.locator('[aria-current=step]');
    const chartLines = () =>
      visitor.section('Timeline').locator('path[name=Users]');
    const exportedReport = async (): Promise<DrillReport> =>
      JSON.parse(await visitor.download('Download JSON'));

    it('runs the recommended drill of the top service, watches it, and reads the report', async () => {
      const { page } = visitor;
      await visitor.open('/');
      const top = page
        .getByRole('grid', { name: 'Ranking' })
        .getByRole('link')
        .first();
      const service = await top.innerText();
      await top.click();
      await visitor
        .section('Risk')
        .getByText(/^No\. 1 of \d+ services/)
        .waitFor();

      await visitor.useKeyboardOn(visitor.button('Preview and run'));
      await page.getByRole('dialog').getByText('What will stop it').waitFor();
      await page.getByRole('button', { name: /The exact manifest/ }).click();
      expect(await visitor.download('Download manifest')).toBe(
        await page.getByRole('dialog').locator('pre').textContent(),
      );
      await visitor.useKeyboardOn(visitor.button('Start drill'));

      await currentStage().getByRole('timer').waitFor();
      await chartLines().first().waitFor({ state: 'attached' });

      const verdict = await visitor.section('Verdict').innerText();
      const report = await exportedReport();
      first = { url: page.url(), report };
      expect(report).toMatchObject({
        service,
        cleanup: 'confirmed',
        hypothesisHeld: expect.any(Boolean),
        injection: { proven: true },
        recovery: { recovered: true },
      });
      expect(verdict).toContain(report.summary);
      expect(await visitor.section('Proof').innerText()).toContain(
        'The fault landed',
      );
      expect(await visitor.section('Detection').innerText()).toContain(
        'Time to detect',
      );
      expect(await visitor.download('Download Markdown')).toContain(report.id);
      expect(await visitor.screenFlaws(visitor.section('Proof'))).toEqual([]);
    }, 240_000);

    it('stops a drill while its fault is in place', async () => {
      const { page } = visitor;
      // The shop survives this one, so no guard stops it first.
      await visitor.open('/catalog/default/component/frontend/chaos');
      expect(
        await visitor.screenFlaws(visitor.button('Preview and run')),
      ).toEqual([]);
      const openPreview = async () => {
        await page
          .getByRole('searchbox', { name: 'Filter the drills' })
          .fill('ads cut');
        await visitor.button('Preview: Cut frontend off from ads').click();
      };
      expect(await visitor.screenFlaws(openPreview)).toEqual([]);
      await page.getByRole('textbox', { name: 'Duration (s)' }).fill('90');
      await page.keyboard.press('Enter');
      await page.getByRole('radio', { name: 'Adversarial' }).click();
      await page.getByText(/Drawn by the TimeVAE/).waitFor();
      expect(await visitor.download('Download for k6')).toContain(
        'FAULTLINE_URL_',
      );
      await visitor.button('Start drill').click();
      await currentStage().getByText('Baseline').waitFor();

      await visitor.open('/catalog/default/component/ads/chaos');
      await page
        .getByText('Drill in progress: Cut frontend off from ads')
        .waitFor();
      await visitor.link('Watch').click();
      expect(await visitor.screenFlaws(visitor.section('Timeline'))).toEqual(
        [],
      );
      await visitor
        .section('Progress')
        .getByText('Active', { exact: true })
        .waitFor();
      await visitor.useKeyboardOn(visitor.button('Stop'));

      await page.getByText('Aborted', { exact: true }).waitFor();
      expect(await exportedReport()).toMatchObject({
        experiment: { fault: { durationSeconds: 90 } },
        stopReason: { kind: 'person', by: 'user:default/guest' },
        cleanup: 'confirmed',
      });
    }, 240_000);

    it('blocks new drills with Stop all, until it is lifted', async () => {
      const { page } = visitor;
      const dialog = page.getByRole('dialog');
      const banner = page
        .getByRole('alert')
        .filter({ hasText: 'Stop all is in force' });
      await visitor.open(`/chaos/drills/${first.report.id}`);
      await visitor.button('Stop all').click();
      await dialog.getByLabel('Reason').fill('Release <b>day</b>');
      await page.keyboard.press('Enter');
      expect(await banner.innerText()).toContain('Release <b>day</b>');

      await visitor.button('Run again').click();
      await dialog.getByText('This drill would be refused').waitFor();
      expect(await visitor.button('Start drill').isDisabled()).toBe(true);
      await page.keyboard.press('Escape');

      await visitor.button('Lift Stop all').click();
      await dialog.getByRole('button', { name: 'Lift Stop all' }).click();
      await banner.waitFor({ state: 'detached' });
    });

    it("corrects a service's signals on the Set-up tab, and takes that back", async () => {
      const { page } = visitor;
      const dialog = page.getByRole('dialog');
      const row = page
        .getByRole('grid', { name: 'Signals' })
        .getByRole('row')
        .filter({ hasText: /^checkout/ });
      const unfold = () =>
        page
          .getByRole('button', { name: 'The signals that were found' })
          .click();
      const choose = async (label, option) => {
        await dialog.getByRole('button', { name: label }).click();
        await page.getByRole('option', { name: option, exact: true }).click();
      };
      await visitor.open('/chaos/setup');
      expect(await visitor.screenFlaws(unfold)).toEqual([]);
      expect(await row.innerText()).toContain('From OpenTelemetry');

      await visitor.button('Change the signals of checkout').click();
      await choose(
        'Counter of requests',
        'http_server_request_duration_seconds_count',
      );
      await choose('Status label', 'http_response_status_code');
      await visitor.button('Save').click();
      await row.getByText(/its owner's correction/).waitFor();

      await visitor.button('Change the signals of checkout').click();
      await choose('Counter of requests', 'As Faultline finds it');
      await visitor.button('Save').click();
      await row
        .getByText(/From OpenTelemetry/)
        .first()
        .waitFor();
    });

    it('uploads traces, is told why a wrong file is refused, and sees the gap that they show', async () => {
      const { page } = visitor;
      const upload = (name: string, text: string) =>
        page.locator('input[type=file]').setInputFiles({
          name,
          mimeType: 'application/json',
          buffer: Buffer.from(text),
        });
      const span = (id: string, serviceName: string, parentId?: string) => ({
        traceId: 'a'.repeat(16),
        id,
        parentId,
        kind: 'SERVER',
        localEndpoint: { serviceName },
      });
      const traces = JSON.stringify([
        span('1'.repeat(16), 'payment'),
        span('2'.repeat(16), 'fraud-check', '1'.repeat(16)),
      ]);
      await visitor.open('/chaos/sources');

      await upload('cut.json', traces.slice(0, -20));
      expect(
        await visitor.section('Upload a file').getByRole('alert').innerText(),
      ).toMatch(/cut\.json was not imported\n.+/);
      await upload('payment traces.json', traces);
      await visitor
        .section('Sources')
        .getByText('payment traces.json')
        .waitFor();

      await visitor.link('Catalog gaps').click();
      await visitor
        .section('Catalog gaps')
        .locator('pre', { hasText: 'fraud-check' })
        .first()
        .waitFor();
    });

    it.each([
      ['Ranking', 'What to rehearse next'],
      ['Graph', 'Dependency graph'],
      ['Coverage', 'Next experiments'],
      ['Drills', 'Recent drills'],
      ['Campaigns', 'Campaigns'],
      ['Findings', 'Findings'],
      ['Schedules', 'Blackouts'],
      ['Sources', 'Upload a file'],
      ['Catalog gaps', 'Catalog gaps'],
      ['Set-up', 'Set-up check'],
    ])('finds the %s tab accessible in both themes', async (tab, section) => {
      await visitor.link(tab).click();
      expect(await visitor.screenFlaws(visitor.section(section))).toEqual([]);
    });

    it(
      'is left with no process after Ctrl-C, and finds the report again after a restart',
      async () => {
        await visitor.page.goto('about:blank');
        const { ran, left } = await portal.pressCtrlC();
        // The backend, and at least one process for each of the shop's services.
        expect(ran.length).toBeGreaterThan(12);
        expect(left).toEqual([]);

        await portal.start();
        await visitor.open(first.url);
        expect(await visitor.section('Verdict').innerText()).toContain(
          first.report.summary,
        );
        expect(await exportedReport()).toEqual(first.report);
        await waitFor(
          'both charts',
          async () => (await chartLines().count()) === 2,
        );
      },
      START_TIMEOUT_MS,
    );

    it('has met no uncaught error, and made no request outside the portal', () => {
      expect(visitor.mishaps).toEqual([]);
    });
  },
);
