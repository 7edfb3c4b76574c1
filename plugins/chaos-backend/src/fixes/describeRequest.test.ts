import { describeRequest } from './describeRequest';

const URLS = { app: 'https://portal.invalid', backend: 'https://api.invalid' };
const finding = words => ({
  service: 'web',
  entityRef: 'component:default/web',
  environment: 'test',
  title: words,
  evidence: [words],
  remedy: [words],
  drill: { id: '12345678-abcd', title: words },
});

it.each([
  ['cc @bob and @shop/all', /@\w/],
  ['Fixes #1, closes shop/web#2 and !3', /[#!]\d/],
  ['Resolves GH-1 and SHOP-22', /[A-Z]-\d/],
  ['Closes https://git.invalid/shop/web/issues/1', /:\/\/git/],
  ['a\n/merge\n```', /^(\/merge|```)/m],
])('keeps %j from acting in a title or a body', (words, active) => {
  const { title, body } = describeRequest(finding(words), [], URLS);
  expect(words).toMatch(active);
  expect(body.split('## Replay')[0]).not.toMatch(active);
  expect(title).not.toMatch(active);
});

it('keeps markup from acting in a body', () => {
  const { body } = describeRequest(finding('[a](b) <img>'), [], URLS);
  expect(body).toContain('\n- \\[a\\](b) \\<img\\>\n');
});

it('links the report, and gives the commands that run the drill again', () => {
  const { title, body } = describeRequest(finding('web-1 fell'), [], URLS);
  expect(title).toBe('web-1 fell');
  expect(body).toContain(
    '(https://portal.invalid/catalog/default/component/web/chaos/drills/12345678-abcd)',
  );
  expect(body).toContain(
    'faultline drill run --file drill-12345678.yaml --portal https://api.invalid --wait',
  );
});
