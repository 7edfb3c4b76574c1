import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';

export const MIGRATIONS = {
  directory: resolvePackagePath(
    '@faultline/plugin-chaos-backend',
    'migrations',
  ),
};

/** Drills are claimed with `returning`, which MySQL lacks and Knex then leaves out in silence. */
export function requireSupportedDatabase({ client }: Knex): void {
  if (!['postgresql', 'sqlite3'].includes(client.dialect))
    throw new Error(
      `Faultline needs PostgreSQL or SQLite, and its database is ${client.dialect}. Give it one of those under backend.database.plugin.chaos.`,
    );
}

export async function migrate(knex: Knex): Promise<void> {
  await knex.migrate.latest(MIGRATIONS);
}
