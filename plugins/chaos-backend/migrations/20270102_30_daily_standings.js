// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('daily_standings', table => {
    table.comment('The last reading of a day, of a group or of the catalog');
    table.string('scope', 300).notNullable().comment('A group, or "catalog"');
    table.string('day', 10).notNullable().index().comment('In UTC');
    table.string('read_at', 30).notNullable();
    table.integer('services').notNullable();
    table.integer('score_sum').notNullable();
    table.integer('open_findings').notNullable();
    table.primary(['scope', 'day']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('daily_standings');
};
