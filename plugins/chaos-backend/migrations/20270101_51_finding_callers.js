// @ts-check

/** @param {string} text A stored value, with or without its version. */
function valueOf(text) {
  const stored = JSON.parse(text);
  return stored.formatVersion === undefined ? stored : stored.value;
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('finding_callers', table => {
    table.comment('The services that failed with the drilled one');
    table
      .string('finding_id', 32)
      .notNullable()
      .references('findings.id')
      .onDelete('CASCADE');
    table.string('service').notNullable().index();
    table
      .string('drill_id')
      .notNullable()
      .comment('Of the observation. The drill itself may have been pruned');
    table.primary(['finding_id', 'service', 'drill_id']);
  });
  for (const row of await knex('findings').where({ from_drill: true })) {
    const { kind, service } = valueOf(row.subject);
    if (kind !== 'broken-hypothesis') continue;
    for (const { drill } of valueOf(row.state).observations) {
      const found = await knex('drills')
        .where({ id: drill.id })
        .first('evidence');
      const { edges = [] } = found?.evidence ? valueOf(found.evidence) : {};
      for (const { dependent, held } of edges)
        if (!held && dependent !== service)
          await knex('finding_callers')
            .insert({
              finding_id: row.id,
              service: dependent,
              drill_id: drill.id,
            })
            .onConflict()
            .ignore();
    }
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('finding_callers');
};
