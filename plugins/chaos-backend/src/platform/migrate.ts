import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';

export const MIGRATIONS = {
  directory: resolvePackagePath(
    '@faultline/plugin-chaos-backend',
    'migrations',
  ),
};

export async function migrate(knex: Knex): Promise<void> {
  await knex.migrate.latest(MIGRATIONS);
}
