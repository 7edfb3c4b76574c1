// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('signal_corrections', table => {
    table.string('environment', 253).notNullable();
    table.string('service', 253).notNullable();
    table.text('correction').notNullable().comment('JSON: a SignalCorrection');
    table.primary(['environment', 'service']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('signal_corrections');
};
