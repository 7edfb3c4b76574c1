// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('schedules', table => {
    table.string('id', 36).primary();
    table.string('owner', 300).notNullable().index();
    table.string('name', 100).notNullable();
    table.string('entity_ref', 300).index();
    table
      .string('service_owner', 300)
      .comment('As it was when the schedule was authorised');
    table.string('authorised_by', 300).notNullable();
    table.integer('revision').notNullable();
    table.text('definition').notNullable();
    table.text('pause');
    table.integer('failures').notNullable();
    table.string('next_at', 24).index();
    table
      .string('announced_at', 24)
      .comment('The last slot that was announced');
    table.text('announced_title');
  });
  await knex.schema.createTable('schedule_firings', table => {
    table
      .string('schedule_id', 36)
      .notNullable()
      .references('schedules.id')
      .onDelete('CASCADE');
    table.string('at', 24).notNullable();
    table
      .string('open_drill_id', 36)
      .index()
      .comment('Set until the result of the drill is taken in');
    table.text('firing').notNullable();
    table.primary(['schedule_id', 'at']);
  });
  await knex.schema.createTable('blackouts', table => {
    table.string('id', 36).primary();
    table.string('scope', 400).notNullable().index();
    table.string('ends_at', 24);
    table.text('blackout').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of ['blackouts', 'schedule_firings', 'schedules']) {
    await knex.schema.dropTable(table);
  }
};
