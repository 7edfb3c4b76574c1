// @ts-check

/**
 * Times are ISO 8601 text in UTC, which sorts and reads back alike on SQLite and PostgreSQL.
 *
 * @param {import('knex').Knex} knex
 */
exports.up = async function up(knex) {
  await knex.schema.createTable('drills', table => {
    table.increments('position').comment('The order of the queue');
    table.string('id', 36).notNullable().unique();
    table.string('idempotency_key', 64).unique();
    table.string('environment').notNullable();
    table.string('service').notNullable();
    table.string('entity_ref', 300).notNullable().index();
    table.boolean('active').notNullable().index();
    table.boolean('locked').notNullable().defaultTo(false).index();
    table.string('lease_owner', 36);
    table.integer('heartbeat').notNullable().defaultTo(0);
    table.text('stop_request');
    table.string('injected_at', 24);
    table.string('ended_at', 24).index();
    table.text('report').notNullable();
    table
      .text('work')
      .notNullable()
      .comment('What another backend needs to finish the drill');
    table.text('evidence');
  });
  await knex.schema.createTable('drill_reach', table => {
    table
      .string('drill_id', 36)
      .notNullable()
      .references('drills.id')
      .onDelete('CASCADE');
    table.string('service').notNullable();
    table.string('entity_ref', 300).index();
    table.primary(['drill_id', 'service']);
  });
  await knex.schema.createTable('drill_samples', table => {
    table
      .string('drill_id', 36)
      .notNullable()
      .references('drills.id')
      .onDelete('CASCADE');
    table.integer('sequence').notNullable();
    table.text('sample').notNullable();
    table.primary(['drill_id', 'sequence']);
  });
  await knex.schema.createTable('drill_gate', table => {
    table.comment('One row, which is locked to admit, claim or halt drills');
    table.integer('id').primary();
    table.text('halt');
  });
  await knex('drill_gate').insert({ id: 1 });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'drill_gate',
    'drill_samples',
    'drill_reach',
    'drills',
  ]) {
    await knex.schema.dropTable(table);
  }
};
