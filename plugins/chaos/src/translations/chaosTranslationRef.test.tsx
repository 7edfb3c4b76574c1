import { createSpecializedApp } from '@backstage/core-app-api';
import {
  createFrontendModule,
  createTranslationMessages,
  createTranslationResource,
  errorApiRef,
} from '@backstage/frontend-plugin-api';
import { renderTestApp } from '@backstage/frontend-test-utils';
import { TranslationBlueprint } from '@backstage/plugin-app-react';
import { MockErrorApi } from '@backstage/test-utils';
import { configure, render, screen } from '@testing-library/react';
import chaosPlugin, { chaosApiRef, chaosTranslationRef } from '..';
import { FakeBackend } from '../__testUtils__/FakeBackend';
import { Timestamp } from '../components/common';
import { useTranslate } from '.';

configure({ asyncUtilTimeout: 60_000 });

const german = createTranslationResource({
  ref: chaosTranslationRef,
  translations: {
    de: async () => ({
      default: createTranslationMessages({
        ref: chaosTranslationRef,
        full: false,
        messages: {
          'common.locale': 'de',
          'page.chaosPage.chaos': 'Störungen',
          'page.tabs.findings': 'Befunde',
          'findings.findingItem.opened': '{{when}} eröffnet',
          'findings.findingList.none.open': 'Keine offenen Befunde',
        },
      }),
    }),
  },
});

beforeEach(() => localStorage.clear());

it("shows an app's language in the new frontend system, and English where it has no message", async () => {
  renderTestApp({
    features: [
      chaosPlugin,
      createFrontendModule({
        pluginId: 'app',
        extensions: [
          TranslationBlueprint.make({
            name: 'chaos',
            params: { resource: german },
          }),
        ],
      }),
    ],
    apis: [[chaosApiRef, new FakeBackend().client]],
    config: {
      app: {
        baseUrl: 'http://localhost',
        extensions: [
          {
            'api:app/app-language': {
              config: {
                defaultLanguage: 'de',
                availableLanguages: ['en', 'de'],
              },
            },
          },
        ],
      },
    },
    initialRouteEntries: ['/chaos/findings'],
  });

  await screen.findByText('Keine offenen Befunde');
  for (const text of ['Befunde', 'Ranking'])
    expect(screen.getByText(text)).toBeInTheDocument();
  expect(screen.queryByText('Chaos')).toBeNull();
});

it('reorders a sentence and translates its time in the legacy frontend system', async () => {
  function Opened() {
    const at = new Date(Date.now() - 2.5 * 3600_000).toISOString();
    const when = <Timestamp at={at} />;
    return <h1>{useTranslate()('findings.findingItem.opened', { when })}</h1>;
  }
  const Nothing = () => null;
  const app = createSpecializedApp({
    apis: [{ api: errorApiRef, deps: {}, factory: () => new MockErrorApi() }],
    configLoader: async () => [],
    components: {
      Progress: Nothing,
      ThemeProvider: ({ children }) => children,
    },
    themes: [],
    icons: {},
    __experimentalTranslations: {
      defaultLanguage: 'de',
      availableLanguages: ['en', 'de'],
      resources: [german],
    },
  });
  const App = app.createRoot(<Opened />);
  render(<App />);

  expect(await screen.findByRole('heading')).toHaveTextContent(
    'vor 2 Stunden eröffnet',
  );
});
