// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('findings', table => {
    table.string('id', 32).primary().comment('A hash of what it is about');
    table.string('entity_ref', 300).notNullable().index();
    table.string('owner', 300).index();
    table.boolean('from_drill').notNullable();
    table.boolean('closed').notNullable();
    table.string('seen_at', 24).notNullable();
    table.string('accepted_until', 24);
    table.text('acceptance');
    table.text('subject').notNullable();
    table.text('state').notNullable();
  });
  await knex.schema.createTable('learned_drills', table => {
    table.comment('Finished drills whose lessons are in the findings');
    table
      .string('drill_id', 36)
      .primary()
      .references('drills.id')
      .onDelete('CASCADE');
    table.string('experiment_hash', 32).notNullable().index();
  });
  await knex.schema.createTable('workload_revisions', table => {
    table.string('service').notNullable();
    table.string('environment').notNullable();
    table.text('revision');
    table.string('read_at', 24).notNullable();
    table.primary(['service', 'environment']);
  });
  await knex.schema.createTable('series', table => {
    table.increments('position');
    table.string('id', 36).notNullable().unique();
    table.string('entity_ref', 300).notNullable().index();
    table.string('environment').notNullable();
    table.string('ended_at', 24).index();
    table.integer('version').notNullable().defaultTo(0);
    table.text('stop_request');
    table.text('series').notNullable();
    table
      .text('owners')
      .notNullable()
      .comment('By service that it may drill, the owner at its start');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'series',
    'workload_revisions',
    'learned_drills',
    'findings',
  ]) {
    await knex.schema.dropTable(table);
  }
};
