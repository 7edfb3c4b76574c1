import { mixSchema } from './requests';

const problemWith = request =>
  mixSchema.safeParse([
    { service: 'web', method: 'POST', path: '/login', ...request },
  ]).error?.issues[0].message;

it.each([
  { form: { user: 'a', password: 'hunter2' } },
  { journey: 'j', body: '{"client_secret": "hunter2"}' },
  { journey: 'j', body: 'password=hunter2' },
  { journey: 'j', path: '/login?user=a&token=hunter2' },
])('refuses the secret in %j, which a report would show', request => {
  expect(problemWith(request)).toContain('signIn');
});

it.each([
  { journey: 'j', form: { password: 'Pw-{{random}}' } },
  { journey: 'j', body: '{"key": "colour"}' },
  { path: '/items?pageToken=2' },
])('takes %j', request => {
  expect(problemWith(request)).toBeUndefined();
});
