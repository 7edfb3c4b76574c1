// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('sweep_evidence', table => {
    table.comment('What a finished sweep proved of one service');
    table
      .string('drill_id', 36)
      .notNullable()
      .references('drills.id')
      .onDelete('CASCADE');
    table.string('service', 253).notNullable().index();
    table.string('environment', 253).notNullable();
    table.string('ended_at', 30).notNullable();
    table.string('pipeline_revision', 300);
    table.text('evidence').notNullable().comment('JSON: DrillEvidence[]');
    table.primary(['drill_id', 'service']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('sweep_evidence');
};
