// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('schedules', table => {
    table
      .text('announced_to')
      .comment('The teams that were told, with spaces between');
    table
      .string('previewed_at', 24)
      .comment('When the next slot was last looked at ahead of time');
    table
      .string('deleted_at', 24)
      .comment('Set while only its last drill keeps the row');
  });
  // From here on, the columns hold only a notice that still stands.
  await knex('schedules')
    .whereRaw(
      "announced_title is null or announced_at <> coalesce(next_at, '')",
    )
    .update({ announced_at: null, announced_title: null });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex('schedules').whereNotNull('deleted_at').delete();
  // Knex would rebuild the table on SQLite, and its firings would go with it.
  for (const column of ['announced_to', 'previewed_at', 'deleted_at'])
    await knex.raw('alter table schedules drop column ??', [column]);
};
