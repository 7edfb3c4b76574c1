// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('sources', table => {
    table.comment(
      'Everything that the ranking reads, and how its last read went',
    );
    table.string('id', 300).primary();
    table.string('kind', 32).notNullable();
    table.string('name', 255).notNullable();
    table.string('type', 100).notNullable();
    table.string('attempted_at', 24).notNullable();
    table.text('error');
    table.string('read_at', 24);
    table.text('summary');
    table.text('warnings');
    table.string('version', 36).comment('Names the chunks in use');
    table.string('digest', 64);
    table.integer('chunk_count');
  });
  await knex.schema.createTable('source_chunks', table => {
    table.comment('The data of sources, in pieces that are quick to parse');
    table.string('version', 36).notNullable();
    table.integer('seq').notNullable();
    table.string('part', 32).notNullable();
    table.string('created_at', 24).notNullable();
    table.text('items').notNullable();
    table.primary(['version', 'seq']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('source_chunks');
  await knex.schema.dropTable('sources');
};
