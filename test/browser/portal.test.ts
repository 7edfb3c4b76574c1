import { DrillReport } from '@faultline/plugin-chaos-common';
import { describeWith, repoPath, waitFor } from '@faultline/test-support';
import { range } from 'lodash';
import { Drawn, GraphView } from './support/GraphView';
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

      await visitor.open('/chaos/graph');
      const { boxes } = await new GraphView(visitor).until(
        "the drill's reach",
        drawn => drawn.boxes.some(({ classes }) => classes.includes('target')),
      );
      expect(
        boxes
          .filter(({ classes }) => classes.includes('reached'))
          .map(({ label }) => label),
      ).toContainEqual(expect.stringMatching(/^ads\n/));
      await visitor.page.screenshot({
        path: repoPath('.faultline/screenshots/chaos-graph-live.png'),
      });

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
      await visitor.button('Stop all').waitFor();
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

      const setup = visitor.section('Set-up check');
      await visitor.link('Set-up').click();
      await setup
        .getByText(/Stop all is in force: guest stopped every drill at \w{3} /)
        .waitFor();

      await visitor.button('Lift Stop all').click();
      await dialog.getByRole('button', { name: 'Lift Stop all' }).click();
      await banner.waitFor({ state: 'detached' });
      await setup
        .getByText('Everything that a drill needs is in place.')
        .waitFor();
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

    it('is told what counts of uploaded incidents, and confirms their removal', async () => {
      const { page } = visitor;
      await visitor.open('/chaos/sources');
      const card = visitor.section('Upload a file');
      await card.getByText('Incidents', { exact: true }).click();
      await card.getByLabel('Columns with other names').fill('timestamp=Began');
      await page.locator('input[type=file]').setInputFiles({
        name: 'old.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from(
          'Began,service,severity\n2026-03-04,ghost,P1\nsoon,cart,P1\n',
        ),
      });
      const outcome = card.getByRole('status');
      expect(await outcome.innerText()).toMatch(
        /1 incident, 1 row skipped; the ranking counts none[^]*No service is named ghost/,
      );
      expect(await visitor.screenFlaws(card)).toEqual([]);

      await page.getByRole('button', { name: 'Remove old.csv' }).click();
      await page
        .getByRole('dialog')
        .getByRole('button', { name: 'Remove file' })
        .click();
      await outcome.waitFor({ state: 'detached' });
    });

    it('keeps a search through Back, a filter from tab to tab, and a list within its pages', async () => {
      const { page } = visitor;
      const search = page.getByRole('searchbox', { name: 'Search services' });
      await visitor.open('/chaos/ranking?offset=500');
      await page.getByRole('grid', { name: 'Ranking' }).waitFor();
      await search.fill('cart');
      await page.waitForURL(/search=cart/);
      await visitor.link('Ranking').click();
      await waitFor('an empty box', async () => !(await search.inputValue()));
      await page.goBack();
      await waitFor(
        'the search',
        async () => (await search.inputValue()) === 'cart',
      );

      await visitor.link('Ranking').click();
      await visitor.choose('Owner', /^team-payments/);
      await visitor.link('Graph').click();
      const { boxes, edges } = await new GraphView(visitor).until(
        "the team's graph",
        drawn => drawn.edges.length,
      );
      expect(edges).toContainEqual(
        expect.objectContaining({ from: 'checkout', to: 'payment' }),
      );
      expect(boxes).toContainEqual(
        expect.objectContaining({
          label: expect.stringMatching(/^checkout\n.* \d+ edges hidden$/),
          classes: expect.arrayContaining(['outside']),
        }),
      );
    });

    it('groups the graph by team, and unfolds a team with a click', async () => {
      const graph = new GraphView(visitor);
      await visitor.choose('Owner', 'All owners');
      await visitor.page.getByRole('radio', { name: 'By team' }).click();
      expect(await visitor.screenFlaws(graph.frame, 'teams')).toEqual([]);
      await visitor.button('Fold all').click();
      const { boxes } = await graph.until('only teams', drawn =>
        drawn.boxes.every(({ classes }) => classes.includes('folded')),
      );
      const { x, y } = boxes.find(({ label }) =>
        label.startsWith('team-orders'),
      )!;
      await graph.frame.click({ position: { x, y } });
      await graph.until("the team's services", drawn =>
        drawn.boxes.some(({ label }) => label.startsWith('checkout')),
      );
    });

    it("sums a parent group's teams, and lists their drills and what they cover", async () => {
      const { page } = visitor;
      await visitor.link('Coverage').click();
      await page
        .getByRole('row', { name: new RegExp(`^${first.report.service} `) })
        .getByRole('img', { name: /1 drill, last/ })
        .waitFor();
      await visitor.link('Drills').click();
      await visitor
        .section('Recent drills')
        .getByText(first.report.title)
        .waitFor();

      await visitor.open('/catalog/default/group/shop-engineering/chaos');
      const teams = page.getByRole('grid', { name: 'Teams' });
      await visitor.section('Drills').getByText(first.report.title).waitFor();
      await teams.getByRole('link', { name: 'team-orders' }).waitFor();
      await visitor.section('Findings').getByRole('article').first().waitFor();
      await visitor
        .section('Schedules')
        .getByText(/owns no service itself/)
        .waitFor();
      expect(await visitor.button('New schedule').isDisabled()).toBe(true);
      const chart = page.getByRole('img', { name: /^Mean resilience score: / });
      expect(await visitor.screenFlaws(chart)).toEqual([]);
    });

    it("finds a finding in the portal's search, and its service's card on the overview", async () => {
      const { page } = visitor;
      const result = page.locator('a[href*="?finding="]').first();
      // The page does not search again when the index is ready.
      await waitFor(
        'the index',
        async () => {
          await visitor.open('/search?query=replica&types[]=chaos-finding');
          await result.waitFor({ timeout: 8000 });
          return true;
        },
        { timeoutMs: 110_000 },
      );
      const title = await result.innerText();
      await result.click();
      await visitor
        .section('The finding that you followed')
        .getByRole('article', { name: title })
        .waitFor();
      await visitor.link('Overview').click();
      const card = visitor.section('Resilience');
      await card.getByText('Fails', { exact: true }).waitFor();
      await card.getByText('…', { exact: true }).waitFor({ state: 'detached' });
      expect(await card.innerText()).toMatch(/Open findings\s+[1-9]/);
    });

    it('starts a campaign with the first click after typing, and stops it', async () => {
      const { page } = visitor;
      await visitor.open('/chaos/campaigns');
      await visitor.link('New campaign').click();
      await page.getByRole('textbox', { name: 'Runs' }).fill('3');
      await visitor.button('Start campaign').click();
      await visitor.button('Stop campaign').click();
      await page
        .getByText(/^guest stopped the campaign/)
        .first()
        .waitFor();
      expect(
        await page
          .getByRole('grid', { name: 'Runs' })
          .getByRole('rowheader')
          .count(),
      ).toBe(3);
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

    it('finds one of 300 services in the graph, and keeps it in view', async () => {
      const { page } = visitor;
      const graph = new GraphView(visitor);
      const hub = 'a-service-with-a-long-name-and-many-callers';
      // Each caller of the hub has two of its own.
      const spans = range(200).flatMap(n =>
        [`client-${n}`, `caller-${n % 100}`, hub].map((serviceName, depth) => ({
          traceId: String(n + 1).padStart(16, '0'),
          id: String(depth + 1).repeat(16),
          parentId: depth ? String(depth).repeat(16) : undefined,
          kind: 'SERVER',
          localEndpoint: { serviceName },
        })),
      );
      await visitor.link('Sources').click();
      await page.locator('input[type=file]').setInputFiles({
        name: 'many.json',
        mimeType: 'application/json',
        buffer: Buffer.from(JSON.stringify(spans)),
      });
      await visitor.section('Sources').getByText('many.json').first().waitFor();

      await visitor.link('Graph').click();
      const all = await graph.until(
        'every service',
        ({ boxes }) =>
          boxes.length > 300 && boxes.every(({ isInView }) => isInView),
      );
      const isReadable = ({ boxes, zoom }: Drawn) =>
        zoom >= 0.7 &&
        boxes.some(
          ({ label, isInView }) => label.startsWith(`${hub}\n`) && isInView,
        );
      expect(isReadable(all)).toBe(false);
      await graph.find(hub);
      await graph.until('the chosen service', isReadable);
      await visitor.button('Show only its neighbours').click();
      const near = await graph.until(
        'its callers',
        drawn => drawn.boxes.length === 101 && isReadable(drawn),
      );
      expect(
        near.boxes.filter(({ label }) => label.endsWith('2 edges hidden')),
      ).toHaveLength(100);
      await page.screenshot({
        path: repoPath('.faultline/screenshots/chaos-graph-around.png'),
      });

      await visitor.button('Zoom in').click();
      const [before] = (
        await graph.until('a closer view', ({ zoom }) => zoom > near.zoom)
      ).boxes;
      await graph.frame.press('ArrowRight');
      await graph.until(
        'a view further right',
        ({ boxes }) => boxes[0].x < before.x,
      );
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
