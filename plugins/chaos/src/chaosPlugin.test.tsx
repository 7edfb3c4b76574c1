import {
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import {
  configure,
  fireEvent,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import { Route, Routes } from 'react-router-dom';
import { SWRConfig } from 'swr';
import {
  chaosApiRef,
  ChaosPage,
  chaosPlugin,
  EntityChaosCard,
  EntityChaosContent,
  FindingSearchResultListItem,
} from '.';
import { errorReply, FakeBackend } from './__testUtils__/FakeBackend';
import {
  entity,
  experiment,
  offers,
  preview,
  runningDrill,
  sampleAt,
  secondsIn,
} from './__testUtils__/fixtures';

// These need layout, which jsdom lacks. The browser tests look at the charts.
Element.prototype.scrollIntoView = () => {};
jest.mock('./components/drills/DrillChart', () => ({ DrillChart: () => null }));

configure({ asyncUtilTimeout: 60_000 });

let backend: FakeBackend;
beforeEach(() => {
  backend = new FakeBackend();
});

const TAB = '/catalog/default/component/checkout/chaos';

const RESULT = {
  title: '<b>checkout</b> has one replica',
  text: '',
  location: `${TAB}?finding=f1`,
  status: 'accepted',
};

function open(path: string) {
  return renderInTestApp(
    <TestApiProvider apis={[[chaosApiRef, backend.client]]}>
      <SWRConfig value={{ provider: () => new Map() }}>
        <EntityProvider entity={entity}>
          <Routes>
            <Route path="/overview" element={<EntityChaosCard />} />
            <Route
              path="/search"
              element={<FindingSearchResultListItem result={RESULT} />}
            />
            <Route path="/chaos/*" element={<ChaosPage />} />
            <Route path={`${TAB}/*`} element={<EntityChaosContent />} />
          </Routes>
        </EntityProvider>
      </SWRConfig>
    </TestApiProvider>,
    {
      routeEntries: [path],
      mountedRoutes: {
        '/chaos': chaosPlugin.routes.root,
        [TAB]: chaosPlugin.routes.entityContent,
        '/catalog/:namespace/:kind/:name': entityRouteRef,
      },
    },
  );
}

const button = (text: string) => screen.getByText(text).closest('button')!;
const press = async (text: string) =>
  fireEvent.click(await screen.findByText(text));

describe('EntityChaosContent', () => {
  it('starts what was previewed, and only once when the first reply is lost', async () => {
    backend.routes['POST /drills'] = () => {
      throw new TypeError('Failed to fetch');
    };
    await open(TAB);
    await press('Preview and run');
    const duration = await screen.findByLabelText('Duration (s)', {
      selector: 'input',
    });
    fireEvent.change(duration, { target: { value: '45' } });
    fireEvent.blur(duration);
    // The preview of the new duration is still on its way.
    fireEvent.click(button('Start drill'));
    expect(backend.callsTo('POST /drills')).toEqual([]);
    await screen.findByText(/The backend did not answer/);
    backend.routes['POST /drills'] = runningDrill;
    await press('Start drill');
    await screen.findByText(runningDrill.summary);

    const [first, second] = backend.callsTo('POST /drills');
    expect(second.body).toEqual({
      experiment: {
        ...experiment,
        fault: { ...experiment.fault, durationSeconds: 45 },
        blastRadius: { ...experiment.blastRadius, maxDurationSeconds: 55 },
      },
    });
    expect(second.body).toEqual(backend.callsTo('POST /previews')[1].body);
    expect(first.headers.get('Idempotency-Key')).toMatch(/\d/);
    expect(second.headers.get('Idempotency-Key')).toBe(
      first.headers.get('Idempotency-Key'),
    );
  });

  it('gives the remedy of a failed check, and does not start', async () => {
    backend.routes['POST /previews'] = {
      ...preview,
      checks: [
        {
          id: 'rollout',
          passed: false,
          message: 'A rollout is under way.',
          remedy: 'Wait for it.',
        },
      ],
    };
    await open(TAB);
    await press('Preview and run');
    await screen.findByText('What to do: Wait for it.');
    expect(button('Start drill')).toBeDisabled();
  });

  it('lets someone who is not an owner preview, but not start', async () => {
    backend.routes['GET /experiments'] = {
      ...offers,
      forbidden: 'Only payments may start drills here.',
    };
    backend.routes['POST /previews'] = {
      ...preview,
      forbidden: 'Only payments may start drills here.',
    };
    await open(TAB);
    await press('Preview and run');
    await screen.findByText('checkout-0');
    expect(button('Start drill')).toBeDisabled();
  });

  it('tells a service that it is in the reach of a drill, and lets anyone stop it', async () => {
    backend.routes['GET /drills'] = ({
      query,
    }: {
      query: { reaching?: string };
    }) =>
      query.reaching && backend.callsTo('POST /drills/d1/stop').length === 0
        ? { items: [runningDrill], total: 1 }
        : { items: [], total: 0 };
    backend.routes['POST /drills/d1/stop'] = runningDrill;
    await open(TAB);
    const alert = await screen.findByText(/Drill in progress/);
    await press('Stop');
    await waitFor(() => expect(alert).not.toBeInTheDocument());
  });

  it('says that an aborted drill found a weakness, and leads to it', async () => {
    backend.routes['GET /drills/d1'] = {
      ...runningDrill,
      stage: 'done',
      endedAt: secondsIn(30),
      verdict: 'aborted',
      hypothesisHeld: false,
      injection: { start: secondsIn(0), evidence: [], replicas: [] },
      traffic: { enough: false, message: 'Only 32 requests met it.' },
      degradation: { successRate: 100, p95: 12, p99: -69, throughput: 100 },
      recommendations: ['Give checkout a fallback.'],
    };
    await open(`${TAB}/drills/d1`);
    await screen.findByText('Found a weakness');
    expect(screen.getByText(/^See the findings of/)).toHaveAttribute(
      'href',
      TAB,
    );
    expect(screen.getAllByText('Lower, but requests failed')).toHaveLength(1);
    expect(screen.queryByText(/better|Only 32 requests/)).toBeNull();
  });

  it('never shows missing data as health, and says when the live view is out of date', async () => {
    backend.routes['GET /drills/d1/samples'] = {
      items: [sampleAt(0, 0), sampleAt(1, null)],
    };
    await open(`${TAB}/drills/d1`);
    const figure = (await screen.findByText('Success rate')).closest(
      'dl > div',
    )!;
    expect(figure).toHaveTextContent('no data');

    backend.routes['GET /drills/d1'] = errorReply(503, 'The database is down.');
    await screen.findByText(/what you see is out of date/);
    expect(button('Stop')).toBeEnabled();
  });
});

describe('elsewhere in a legacy app', () => {
  it('links the overview card to the tab and to the last drill', async () => {
    backend.routes['GET /drills'] = { items: [runningDrill], total: 1 };
    await open('/overview');
    expect(await screen.findByText(runningDrill.title)).toHaveAttribute(
      'href',
      `${TAB}/drills/d1`,
    );
    expect(screen.getByText('Open the Chaos tab').closest('a')).toHaveAttribute(
      'href',
      TAB,
    );
    await screen.findByText('Fails');
  });

  it('shows a search result as text', async () => {
    await open('/search');
    expect(await screen.findByText(RESULT.title)).toHaveAttribute(
      'href',
      RESULT.location,
    );
    expect(screen.getByText('Accepted finding')).toBeInTheDocument();
  });
});

describe('ChaosPage', () => {
  it('pages and searches on the server, and links to the service’s tab', async () => {
    const lastQuery = () => backend.callsTo('GET /ranking').at(-1)?.query;
    await open('/chaos?owner=group:default/payments');
    expect(await screen.findByText('checkout')).toHaveAttribute('href', TAB);

    fireEvent.click(screen.getByLabelText(/next.* page/i));
    await waitFor(() => expect(lastQuery()).toMatchObject({ offset: '25' }));
    fireEvent.change(screen.getByPlaceholderText('Search services'), {
      target: { value: 'a&b ' },
    });
    await waitFor(() =>
      expect(lastQuery()).toEqual({
        owner: 'group:default/payments',
        search: 'a&b',
        offset: '0',
        limit: '25',
      }),
    );
  });

  it('tells a refusal from a failure, which can be tried again', async () => {
    backend.routes['GET /ranking'] = errorReply(400, 'The model is unknown.');
    await open('/chaos');
    await screen.findByText('The model is unknown.');
    backend.routes['GET /ranking'] = errorReply(403, 'You may not read.');
    await press('Try again');
    await screen.findByText('You do not have permission for this');
    expect(screen.queryByText('Try again')).toBeNull();
  });

  it('lets an administrator release a lock, with a reason', async () => {
    const lock = {
      drillId: 'd1',
      service: 'checkout',
      environment: 'staging',
      since: secondsIn(0),
      message: 'A rule may be left.',
      remedy: 'Delete the pod.',
    };
    backend.routes['GET /safety'] = {
      halt: null,
      locks: [lock],
      mayAdminister: true,
    };
    backend.routes['POST /locks/d1/release'] = () =>
      (backend.routes['GET /safety'] = {
        halt: null,
        locks: [],
        mayAdminister: true,
      });
    await open('/chaos/drills');
    const alert = await screen.findByText(/checkout is locked in staging/);
    await press('Release lock');
    const dialog = within(await screen.findByRole('dialog'));
    fireEvent.change(dialog.getByLabelText(/Reason/), {
      target: { value: 'Pod deleted' },
    });
    fireEvent.click(dialog.getByText('Release lock'));

    await waitFor(() => expect(alert).not.toBeInTheDocument());
    expect(backend.callsTo('POST /locks/d1/release')[0].body).toEqual({
      reason: 'Pod deleted',
    });
  });
});

describe('planning', () => {
  it('shows a proposal with its reasoning, proposer, attempts and tokens, as text', async () => {
    const tokens = { input: 1000, output: 200 };
    const proposal = {
      id: 'p1',
      title: 'Add 500 ms to calls from checkout to payment',
      createdBy: 'user:default/ann',
      createdAt: runningDrill.createdAt,
      proposer: 'some-model',
      chain: {
        steps: [],
        symptom: { service: 'frontend', description: '<b>Paying</b> is slow.' },
      },
      experiment,
      attempts: [
        { proposer: 'some-model', reached: 'usable', problems: [], tokens },
      ],
      tokens,
      notes: [],
      blockers: [],
    };
    backend.routes['POST /proposals'] = () => {
      backend.routes['GET /proposals'] = {
        proposer: 'some-model',
        usesModel: true,
        items: [proposal],
      };
      return proposal;
    };
    await open(TAB);
    fireEvent.change(await screen.findByLabelText('Question'), {
      target: { value: ' payment is slow ' },
    });
    await press('Propose');

    await screen.findByText('Symptom at frontend: <b>Paying</b> is slow.');
    for (const text of ['Proposer: some-model', '1 attempt', '1,200 tokens'])
      expect(screen.getByText(text)).toBeInTheDocument();
    expect(backend.callsTo('POST /proposals')[0].body).toEqual({
      entityRef: 'component:default/checkout',
      question: 'payment is slow',
    });
  });

  it('saves only what the team narrowed, and keeps the form when that is refused', async () => {
    backend.routes['PUT /constraints'] = errorReply(
      400,
      "workloads.maxRps: 500 is more than the platform's 100.",
    );
    await open(TAB);
    await press('Edit limits');
    const load = await screen.findByLabelText('Highest load (requests/s)', {
      selector: 'input',
    });
    fireEvent.change(load, { target: { value: '500' } });
    fireEvent.blur(load);
    fireEvent.click(
      within(screen.getByLabelText('Faults')).getByLabelText('Partition'),
    );
    await press('Save limits');

    await screen.findByText(/more than the platform's 100/);
    expect(load).toHaveValue('500');
    expect(backend.callsTo('PUT /constraints')[0].body).toEqual({
      revision: 0,
      narrowing: { workloads: { maxRps: 500 }, faults: { latency: {} } },
    });
  });
});
