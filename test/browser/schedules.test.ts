import { DrillReport, ScheduleList } from '@faultline/plugin-chaos-common';
import { describeWith } from '@faultline/test-support';
import { merge } from 'lodash';
import { buildApp } from '../../scripts/portal/buildApp';
import { Portal } from '../support/portal';
import { quickDrills } from '../support/quickDrills';
import { startSandbox } from '../support/sandbox';
import { GuestSessions, Session } from './support/GuestSessions';
import { START_TIMEOUT_MS } from './support/NpmStart';
import { Visitor } from './support/Visitor';

const TEAM_TAB = '/catalog/default/group/team-orders/chaos';
const NAME = 'Cart <b>drill</b>';
const TITLE = 'Add 500 ms to calls from cart to cart-store';

describeWith({ programs: ['chromium'] }, "a team's schedule", () => {
  let sandbox: Awaited<ReturnType<typeof startSandbox>>;
  let guests: GuestSessions;
  let portal: Portal;
  let member: Visitor;
  let outsider: Visitor;
  let outsiderSession: Session;

  beforeAll(async () => {
    await buildApp(new AbortController().signal);
    guests = await GuestSessions.create();
    sandbox = await startSandbox({
      variant: 'hardened',
      services: ['frontend', 'cart', 'cart-store'],
      replicas: { frontend: 1 },
    });
    portal = await Portal.start({
      configFiles: [guests.configFile],
      config: merge(quickDrills(sandbox), {
        chaos: {
          // The guest acts as a mere member of the team.
          administrators: [],
          // The drill lasts until somebody stops it.
          drills: { baseline: { seconds: 300 } },
        },
      }),
    });
    await portal.offered({
      service: 'cart',
      fault: 'latency',
      dependency: 'cart-store',
    });
    member = await Visitor.arrive(
      portal.url,
      await guests.of('user:default/guest', portal.url),
    );
    outsiderSession = await guests.of('user:default/outsider', portal.url);
    outsider = await Visitor.arrive(portal.url, outsiderSession);
  }, START_TIMEOUT_MS);

  afterAll(async () => {
    await member?.leave();
    await outsider?.leave();
    await portal?.stop();
    await sandbox?.stop();
    await guests?.dispose();
  });

  const scheduleOn = ({ page }: Visitor) =>
    page.getByRole('group', { name: NAME });

  it('is created by a member, who sees its next firings', async () => {
    const { page } = member;
    await member.open(TEAM_TAB);
    await member.useKeyboardOn(member.button('New schedule'));
    await page.getByRole('textbox', { name: /^Name/ }).fill(NAME);
    await page.getByRole('radio', { name: 'A fixed experiment' }).click();
    await member.choose('Service', 'cart');
    await member.choose('Experiment', TITLE);
    await page.getByText('Skip it outside working hours').click();
    await page.getByRole('radio', { name: 'Cron' }).click();
    const cron = page.getByRole('textbox', { name: /^Cron expression/ });
    await cron.fill('every minute');
    await page.getByText(/It needs five fields/).waitFor();
    await cron.fill('* * * * *');
    await page.getByRole('list', { name: 'Next firings' }).waitFor();
    await member.useKeyboardOn(member.button('Save schedule'));

    expect(await scheduleOn(member).innerText()).toContain(TITLE);
    await member.section('Calendar').getByText(NAME).first().waitFor();
  });

  it('has an accessible form', async () => {
    const edit = async () => {
      await member.button('Edit').click();
      await member.page.getByRole('list', { name: 'Next firings' }).waitFor();
    };
    expect(await member.screenFlaws(edit)).toEqual([]);
    await member.button('Cancel').click();
  });

  it('says in its form what will not fire, and forgets nothing that was typed', async () => {
    const { page } = member;
    const time = page.getByRole('dialog').locator('input[type=time]').first();
    await member.button('New schedule').click();
    await time.fill('03:15');
    await page.getByText('None of these will fire').waitFor();
    await page.getByRole('radio', { name: 'Cron' }).click();
    expect(
      await page.getByRole('textbox', { name: /^Cron/ }).inputValue(),
    ).toBe('15 3 * * tue');
    await page.getByRole('radio', { name: 'Weekly' }).click();
    expect(await time.inputValue()).toBe('03:15');
    await page.getByRole('button', { name: /Time zone$/ }).click();
    await page.getByRole('searchbox').fill('kolkata');
    await page.getByRole('option', { name: 'Asia/Kolkata' }).click();
    await page.getByRole('textbox', { name: /^Name/ }).fill('At night');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');

    await page
      .getByRole('group', { name: 'At night' })
      .getByText('Will not fire', { exact: true })
      .waitFor();
    expect(
      (await portal.call<ScheduleList>('/schedules')).items.map(
        ({ name }) => name,
      ),
    ).toEqual(['At night', NAME]);
  });

  it('cannot be edited by a member of another team, who cannot start its drill either', async () => {
    await outsider.open(TEAM_TAB);
    await scheduleOn(outsider).waitFor();
    expect(
      await scheduleOn(outsider).getByRole('button').allInnerTexts(),
    ).toEqual(['History']);
    expect(await outsider.button('New schedule').isDisabled()).toBe(true);
    expect(await outsider.screenFlaws(scheduleOn(outsider))).toEqual([]);

    await outsider.open('/chaos/findings');
    expect(await outsider.button('Accept the risk').first().isDisabled()).toBe(
      true,
    );
    await outsider.page.goBack();

    await outsider.link('cart').first().click();
    await outsider.button('Preview and run').click();
    await outsider.page
      .getByRole('dialog')
      .getByText(/^Only members of team-orders/)
      .waitFor();
    expect(await outsider.button('Start drill').isDisabled()).toBe(true);

    const { id, revision, name, owner, runs, recurrence, timeZone } = (
      await portal.call<ScheduleList>('/schedules')
    ).items.find(each => each.name === NAME)!;
    const definition = { name, owner, runs, recurrence, timeZone };
    const statuses = [];
    for (const [method, path, body] of [
      ['PUT', `/schedules/${id}`, { ...definition, revision }],
      ['POST', `/schedules/${id}/pause`, {}],
      ['DELETE', `/schedules/${id}`, {}],
      ['POST', '/drills', { ...runs, kind: undefined }],
    ] as const) {
      const reply = await fetch(`${portal.url}/api/chaos${path}`, {
        method,
        headers: {
          authorization: `Bearer ${outsiderSession.backstageIdentity.token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
      });
      statuses.push(reply.status);
    }
    expect(statuses).toEqual([403, 403, 403, 403]);
  }, 240_000);

  it('fires, is stopped by that outsider, and its team gets the report and a notification', async () => {
    // Neither page is loaded again: both follow by themselves.
    await outsider.page.keyboard.press('Escape');
    await member.section('Calendar').getByRole('link').first().waitFor();
    await scheduleOn(member).getByRole('button', { name: 'Pause' }).click();
    await scheduleOn(member).getByText('guest paused it').waitFor();
    await outsider.page.getByText(`Drill in progress: ${TITLE}`).waitFor();
    await outsider.useKeyboardOn(outsider.button('Stop'));
    await member.section('Calendar').getByText('Aborted').waitFor();
    expect(member.signals).toContain('chaos');

    await member.page.getByRole('link', { name: /Notifications/ }).click();
    await member.page
      .getByText(/^(Drill on .+|Drill starting|Called off): /)
      .first()
      .waitFor();
    await member.link(`Drill aborted: ${TITLE}`).click();
    await member.section('Verdict').waitFor();
    const report: DrillReport = JSON.parse(
      await member.download('Download JSON'),
    );
    expect(report).toMatchObject({
      title: TITLE,
      startedBy: 'group:default/team-orders',
      reason: expect.stringContaining(NAME),
      stopReason: { kind: 'person', by: 'user:default/outsider' },
    });
    expect([...member.mishaps, ...outsider.mishaps]).toEqual([]);
  }, 240_000);
});
