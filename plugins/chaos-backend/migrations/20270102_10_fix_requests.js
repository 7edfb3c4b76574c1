// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('fix_requests', table => {
    table.comment('Pull requests and issues, each stored before it is opened');
    table.string('id', 32).primary();
    table
      .string('live_subject', 32)
      .unique()
      .comment('A hash of the fix, until the request is merged or closed');
    table.string('live_digest', 32).unique().comment('Likewise, of its diff');
    table.integer('version').notNullable();
    table
      .string('next_check_at', 24)
      .index()
      .comment('Moving it on claims the request. Null once nothing is left');
    table.text('request').notNullable();
    table.text('rerun').comment('The choice of an automatic rerun');
  });
  await knex.schema.createTable('finding_fixes', table => {
    table.comment('The latest request of each finding');
    table
      .string('finding_id', 32)
      .primary()
      .references('findings.id')
      .onDelete('CASCADE');
    table
      .string('request_id', 32)
      .notNullable()
      .index()
      .references('fix_requests.id');
    table
      .string('opened_at', 24)
      .notNullable()
      .comment('Of the finding. A weakness that comes back starts afresh');
    table.integer('version').notNullable();
    table.text('rollout').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('finding_fixes');
  await knex.schema.dropTable('fix_requests');
};
