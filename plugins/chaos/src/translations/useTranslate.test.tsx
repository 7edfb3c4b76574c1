import { render } from '@testing-library/react';
import { t } from '../__testUtils__/english';
import { Prose } from '../components/common/Prose';

it.each([
  '<b>Tom & "Jerry"</b> at /cart',
  '{{environment}}',
  '{{- environment}} and {{unknown}}',
  '$t(common.noData)',
  "$& $' $1 $$",
  '\uFDD0environment\uFDD0',
  '',
])("shows the user's text %j as it is", service => {
  expect(
    t('signals.correctionDialog.signalsOfIn', { service, environment: 'lab' }),
  ).toBe(`Signals of ${service} in lab`);
});

it('chooses the plural, and groups the digits', () => {
  expect(
    [0, 1, 1200].map(count => t('common.counts.service', { count })),
  ).toEqual(['0 services', '1 service', '1,200 services']);
});

it('puts an element into a sentence, whose other values are still put in plain words', () => {
  const { container } = render(
    <Prose>
      {t('signals.correctionDialog.signalsOfIn', {
        service: <a href="/cart">cart</a>,
        environment: 'user:default/guest',
      })}
    </Prose>,
  );
  expect(container.innerHTML).toBe(
    'Signals of <a href="/cart">cart</a> in guest',
  );
});
