import { repoPath } from '@faultline/test-support';
import { kebabCase } from 'lodash';
import { source as axeSource } from 'axe-core';
import type axeCore from 'axe-core';
import { readFile } from 'node:fs/promises';
import { Browser, chromium, Locator, Page } from 'playwright-core';

declare const axe: typeof axeCore;

const CHROMIUM = process.env.CHROMIUM_PATH ?? '/usr/bin/chromium';
const LAPTOP = { width: 1280, height: 720 };
// A limit for a hung page only: a whole drill fits in it on a busy machine.
const TIMEOUT_MS = 100_000;
const WCAG_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

/** Someone at a laptop who has never been to the portal. */
export class Visitor {
  /** Uncaught errors, and requests that tried to leave the portal. */
  readonly mishaps: string[] = [];
  /** The channel of each signal that has come in. */
  readonly signals: string[] = [];
  private theme: 'light' | 'dark' = 'light';

  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
    private readonly portalUrl: string,
  ) {}

  /** With a session, they stay its user, whomever the portal would sign in. */
  static async arrive(portalUrl: string, session?: object): Promise<Visitor> {
    const browser = await chromium.launch({ executablePath: CHROMIUM });
    const page = await browser.newPage({
      viewport: LAPTOP,
      reducedMotion: 'reduce',
    });
    const visitor = new Visitor(browser, page, portalUrl);
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('pageerror', error => visitor.mishaps.push(String(error)));
    page.on('websocket', socket =>
      socket.on('framereceived', ({ payload }) =>
        visitor.signals.push(JSON.parse(String(payload)).channel),
      ),
    );
    await page.route(
      url => url.origin !== portalUrl,
      route => {
        visitor.mishaps.push(`Request to ${route.request().url()}`);
        return route.abort();
      },
    );
    if (session)
      await page.route('**/api/auth/guest/refresh*', route =>
        route.fulfill({ json: session }),
      );
    return visitor;
  }

  /** Loads a path or URL, signing in as guest if asked to. */
  async open(path: string): Promise<void> {
    await this.page.goto(new URL(path, this.portalUrl).href);
    const enter = this.button('Enter');
    await enter.or(this.link('Chaos')).first().waitFor();
    if (await enter.isVisible()) await enter.click();
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  link(name: string): Locator {
    return this.page.getByRole('link', { name, exact: true });
  }

  /** A card, by its heading. */
  section(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** Picks an option of the list with this label. */
  async choose(label: string, option: string | RegExp): Promise<void> {
    const { page } = this;
    await page.getByRole('button', { name: new RegExp(`${label}$`) }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
    await page.getByRole('listbox').waitFor({ state: 'detached' });
  }

  /** Reaches a control with the Tab key alone, and presses Enter on it. */
  async useKeyboardOn(control: Locator): Promise<void> {
    await control.and(this.page.locator(':not(:disabled)')).waitFor();
    const focused = control.and(this.page.locator(':focus'));
    for (let presses = 0; (await focused.count()) === 0; presses++) {
      if (presses > 80) throw new Error(`Tab never reaches ${control}`);
      await this.page.keyboard.press('Tab');
    }
    await this.page.keyboard.press('Enter');
  }

  /** The text of the file that a button saves. */
  async download(buttonName: string): Promise<string> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button(buttonName).click(),
    ]);
    return readFile(await download.path(), 'utf8');
  }

  /**
   * What on a screen breaks WCAG 2.1 AA in either theme, or does not fit the window. A change of
   * theme mounts the portal anew, so `screen` is awaited, or called to open it, once in each.
   * The screenshots are named by the path, and by `view` where one path has several.
   */
  async screenFlaws(
    screen: Locator | (() => Promise<void>),
    view = '',
  ): Promise<string[]> {
    const flaws = await this.flawsInThisTheme(screen, view);
    this.theme = this.theme === 'light' ? 'dark' : 'light';
    await this.page.emulateMedia({ colorScheme: this.theme });
    return [...flaws, ...(await this.flawsInThisTheme(screen, view))];
  }

  leave(): Promise<void> {
    return this.browser.close();
  }

  private async flawsInThisTheme(
    screen: Locator | (() => Promise<void>),
    view: string,
  ): Promise<string[]> {
    const { page, theme } = this;
    await page.locator(`body[data-theme-mode=${theme}]`).waitFor();
    // Colours that are still changing would be measured halfway.
    await page.addStyleTag({
      content: '* { transition: none !important; animation: none !important }',
    });
    await (typeof screen === 'function' ? screen() : screen.waitFor());
    await page
      .getByRole('status', { name: /^Loading/ })
      .last()
      .waitFor({ state: 'detached' });
    const path = new URL(page.url()).pathname.replace(/[\da-f-]{36}/, '');
    const name = kebabCase(`${path} ${view} ${theme}`);
    await page.screenshot({
      path: repoPath(`.faultline/screenshots/${name}.png`),
      fullPage: true,
    });
    if (!(await page.evaluate(() => 'axe' in globalThis)))
      await page.evaluate(axeSource);
    // React Aria's announcements linger for seconds after the button that they name has gone.
    const { violations } = await page.evaluate(
      tags =>
        axe.run(
          { exclude: '[data-live-announcer]' },
          { runOnly: tags, resultTypes: ['violations'] },
        ),
      WCAG_AA,
    );
    const flaws = violations.flatMap(({ id, nodes }) =>
      nodes.map(
        node => `${theme}: ${id}: ${node.html}: ${node.failureSummary}`,
      ),
    );
    const width = await page.locator('html').evaluate(html => html.scrollWidth);
    return width > LAPTOP.width
      ? [...flaws, `The page is ${width} px wide`]
      : flaws;
  }
}
