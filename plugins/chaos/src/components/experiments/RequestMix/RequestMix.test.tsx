import { fireEvent, render, screen } from '@testing-library/react';
import { useState } from 'react';
import { English } from '../../../__testUtils__/english';
import { RequestMix } from './RequestMix';

const CHOICES = {
  receivers: ['web', 'cart'],
  headerSets: [{ name: 'shopper', services: ['web'] }],
  k6Scripts: [{ name: 'browse', services: ['web'] }],
  allowWrites: false,
  profile: 'steady',
  rps: 10,
};
const NO_LOAD = { profile: 'existing', rps: 0, requests: [] };

const press = name => fireEvent.click(screen.getByRole('button', { name }));
const type = (name, value) =>
  fireEvent.change(screen.getByRole('textbox', { name }), {
    target: { value },
  });
function choose(list, name) {
  press(list);
  fireEvent.click(screen.getByRole('option', { name }));
}

function open() {
  const last = { workload: NO_LOAD };
  function Editor() {
    const [workload, setWorkload] = useState(NO_LOAD);
    last.workload = workload;
    return (
      <RequestMix
        workload={workload}
        choices={CHOICES}
        onChange={setWorkload}
      />
    );
  }
  render(<Editor />, { wrapper: English });
  press(/^Requests: none/);
  return last;
}

it('builds a signed-in journey for a drill that had no load, and keeps it whole', () => {
  const last = open();
  press('Add a request');
  choose(/Signed in as$/, 'shopper');
  type('Path', '/orders');
  type('Journey', 'look');
  type('Take a value named', 'id');
  type('Its path', '0.id');
  press('Save request');
  press('Add a request');
  type('Path', '/orders/{{id}}');
  type('The reply must contain', 'total');
  press('Save request');
  const step = {
    service: 'web',
    method: 'GET',
    weight: 1,
    headerSet: 'shopper',
    journey: 'look',
  };
  const built = {
    profile: 'steady',
    rps: 10,
    requests: [
      { ...step, path: '/orders', take: { id: { json: '0.id' } } },
      { ...step, path: '/orders/{{id}}', expectedBody: { contains: 'total' } },
    ],
  };
  expect(last.workload).toEqual(built);

  press('Remove GET /orders');
  expect(screen.getByRole('alert').textContent).toContain(
    'uses {{id}}, which no earlier step',
  );
  expect(last.workload).toEqual(built);
});

it('chooses a script, and goes back to existing traffic without it', () => {
  const last = open();
  choose(/Use a k6 script/, 'browse, to web');
  expect(last.workload.requests).toMatchObject([
    { service: 'web', script: 'browse' },
  ]);
  press('Remove The k6 script browse');
  expect(last.workload).toEqual(NO_LOAD);
});
