import { render, screen } from '@testing-library/react';
import { English } from '../../../__testUtils__/english';
import { TrendChart } from './TrendChart';

jest.mock('recharts', () => new Proxy({}, { get: () => () => null }));

it('does not round a few findings among many services to none', () => {
  const point = { day: '2027-01-02', services: 100, score: 1, openFindings: 4 };
  render(
    <TrendChart
      title="Per service"
      days={[point.day]}
      lines={[{ label: 'a', color: 'red', points: [point] }]}
      valueOf={({ openFindings, services }) => openFindings / services}
    />,
    { wrapper: English },
  );
  expect(screen.getByText(/^0.04 on 2 Jan/)).toBeTruthy();
});
