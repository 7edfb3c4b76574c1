import { TestDatabases } from '@backstage/backend-test-utils';
import { describeWith } from '@faultline/test-support';
import { Knex } from 'knex';
import { migrate } from '../platform/migrate';

/** Runs tests on SQLite and on PostgreSQL. `open` gives a new, migrated database. */
export function describeDatabases(
  name: string,
  tests: (open: () => Promise<Knex>) => void,
): void {
  for (const [id, variables] of [
    ['SQLITE_3', []],
    ['POSTGRES_18', ['BACKSTAGE_TEST_DATABASE_POSTGRES18_CONNECTION_STRING']],
  ] as const) {
    describeWith(
      { variables: [...variables] },
      `${name} on ${id === 'SQLITE_3' ? 'SQLite' : 'PostgreSQL'}`,
      () => {
        let databases: TestDatabases | undefined = undefined;
        tests(async () => {
          const knex = await databases!.init(id);
          // Closing the pool under a background read logs a warning, which Jest counts as a late failure.
          knex.client.logger.warn = () => {};
          await migrate(knex);
          return knex;
        });
        // Last, so that the databases close after the tests' own afterAll.
        databases = TestDatabases.create({
          ids: [id],
          disableDocker: true,
        });
      },
    );
  }
}
