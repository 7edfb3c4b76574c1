// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('drill_exports', table => {
    table
      .string('drill_id', 36)
      .primary()
      .references('drills.id')
      .onDelete('CASCADE');
    table
      .binary('files')
      .notNullable()
      .comment('Gzipped JSON: the text of each file, by name');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('drill_exports');
};
