// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('narrowings', table => {
    table.comment(
      'Tighter constraints that a team sets for one of its services',
    );
    table.string('entity_ref', 300).primary();
    table.integer('revision').notNullable();
    table.text('narrowing').notNullable();
    table.string('updated_by', 300).notNullable();
    table.string('updated_at', 24).notNullable();
  });
  await knex.schema.createTable('drill_cells', table => {
    table.comment(
      'The cell of each finished drill, so that reports are read once',
    );
    table
      .string('drill_id', 36)
      .primary()
      .references('drills.id')
      .onDelete('CASCADE');
    table.string('dependency').notNullable();
    table.string('fault').notNullable();
    table.string('profile').notNullable();
    table
      .string('outcome', 6)
      .notNullable()
      .comment('passed, failed, or none if it earns no coverage');
  });
  await knex.schema.createTable('proposals', table => {
    table.increments('position');
    table.string('entity_ref', 300).notNullable().index();
    table.text('proposal').notNullable();
  });
  await knex.schema.createTable('proposal_funnel', table => {
    table.string('proposer').notNullable();
    table.string('reached').notNullable();
    table.integer('attempts').notNullable();
    table.primary(['proposer', 'reached']);
  });
  await knex.schema.createTable('token_use', table => {
    table.string('day', 10).primary().comment('In UTC');
    table.bigInteger('tokens').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'token_use',
    'proposal_funnel',
    'proposals',
    'drill_cells',
    'narrowings',
  ]) {
    await knex.schema.dropTable(table);
  }
};
