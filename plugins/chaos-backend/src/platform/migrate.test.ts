import knex from 'knex';
import { requireSupportedDatabase } from './migrate';

// Without a connection, Knex loads no driver and opens nothing.
const check = (client: string) => () =>
  requireSupportedDatabase(knex({ client, useNullAsDefault: true }));

it('refuses MySQL, with the way out', () => {
  expect(check('mysql2')).toThrow(/is mysql.*backend.database.plugin.chaos/);
  expect(check('pg')).not.toThrow();
  expect(check('better-sqlite3')).not.toThrow();
});
