import { cleanJson } from './credentials';

it.each([
  [{ query: 'mutation { login(user: "a", password: "hunter2") }' }, {}],
  [{ field: { name: 'password', value: 'hunter2' } }, {}],
  [{ fields: [{ key: 'api_key', value: 'hunter2' }] }, { fields: [null] }],
])('drops the credential of %j', (body, cleaned) => {
  expect(JSON.parse(cleanJson(JSON.stringify(body)))).toEqual(cleaned);
});

it.each([
  { query: '{ book(author: "Le Guin") { title } }' },
  { name: 'Cookie jar', price: 3 },
])('keeps %j', body => {
  expect(cleanJson(JSON.stringify(body))).toBe(JSON.stringify(body));
});
