// @ts-check

const BATCH = 100;
const ACTIVITIES = {
  queued: 'queued',
  preflight: 'checking',
  baseline: 'measuring',
  inject: 'guarding',
  recovery: 'recovering',
  done: 'done',
};

/** @param {unknown} value */
const stored = value => JSON.stringify({ formatVersion: 0, value });

/** @param {any} report @param {any} fault @param {boolean} isLocked */
function statusOf({ cleanup, stage, outstanding }, fault, isLocked) {
  if (cleanup === 'confirmed') return 'removed';
  if (stage === 'done' && !isLocked) return 'released';
  if (fault.lingering) return 'lingering';
  return outstanding ? 'stuck' : 'active';
}

/**
 * Splits a stored report into the drill's specification, its state and its injection. A finished
 * drill keeps its sentences.
 *
 * @param {import('knex').Knex} knex
 * @param {any} row
 */
async function convert(knex, row) {
  const report = JSON.parse(row.spec);
  const {
    fault,
    silenceId,
    pipelineRevision,
    logOwners,
    crossingShare,
    callee,
    callers,
    ...spec
  } = JSON.parse(row.state);
  const evidence = row.evidence && JSON.parse(row.evidence);
  const { experiment, injection, stage } = report;
  const step = {
    target: experiment.target,
    fault: experiment.fault,
    replicas: experiment.blastRadius.replicas,
    crossingShare,
    callee,
    callers,
  };
  /** @param {string[]} keys */
  const pick = (...keys) =>
    Object.fromEntries(keys.map(key => [key, report[key]]));
  const state = {
    ...pick(
      'stage',
      'stageStartedAt',
      'stageEndsAt',
      'startedBy',
      'reason',
      'createdAt',
      'endedAt',
      'stopReason',
      'preflight',
      'baseline',
      'signals',
      'verdict',
      'diagnosis',
      'notes',
    ),
    activity: ACTIVITIES[/** @type {keyof typeof ACTIVITIES} */ (stage)],
    proof: {
      proven: injection?.proven ?? false,
      evidence: injection?.evidence ?? [],
    },
    figures: pick(
      'hypothesisHeld',
      'underChaos',
      'traffic',
      'bounds',
      'degradation',
      'routes',
      'timeline',
      'coverage',
      'edges',
      'recovery',
    ),
    target: evidence
      ? { allReplicas: evidence.allReplicas, revision: evidence.revision }
      : undefined,
    wording:
      stage === 'done'
        ? pick('title', 'summary', 'cleanup', 'reach', 'recommendations')
        : undefined,
    silenceId,
    pipelineRevision,
    logOwners,
  };
  await knex('drills')
    .where({ id: row.id })
    .update({
      spec: stored({ ...spec, experiment, steps: [step] }),
      state: stored(state),
    });
  if (!injection) return;
  await knex('drill_injections').insert({
    id: row.id,
    drill_id: row.id,
    position: 0,
    service: row.service,
    status: statusOf(report, fault, Boolean(row.locked)),
    details: stored({
      runner: injection.runner,
      replicas: injection.replicas,
      start: injection.start,
      end: injection.end,
      state: fault.state,
      manualRemoval: fault.manualRemoval,
      problem: report.outstanding?.message ?? null,
    }),
  });
}

/**
 * Logs the end of each drill that the findings or the coverage have yet to take in. Nobody is
 * notified of them again.
 *
 * @param {import('knex').Knex} knex
 */
async function logUnreadEnds(knex) {
  const ids = await knex('drills')
    .where({ active: false })
    .where(unread =>
      unread
        .whereNotIn('id', knex('learned_drills').select('drill_id'))
        .orWhereNotIn('id', knex('drill_cells').select('drill_id')),
    )
    .orderBy(['ended_at', 'position'])
    .pluck('id');
  for (const id of ids) {
    const report = JSON.parse(
      (await knex('drills').where({ id }).first('spec')).spec,
    );
    const keys = [
      'id',
      'title',
      'entityRef',
      'service',
      'environment',
      'stage',
      'verdict',
      'hypothesisHeld',
      'cleanup',
      'summary',
      'startedBy',
      'createdAt',
      'endedAt',
    ];
    const summary = stored(
      Object.fromEntries(keys.map(key => [key, report[key]])),
    );
    await knex('drill_events').insert({ drill_id: id, type: 'done', summary });
  }
  const [{ last }] = await knex('drill_events').max({ last: 'position' });
  await knex('drill_event_followers').insert({
    name: 'notifications',
    position: last ?? 0,
  });
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  /** @param {import('knex').Knex.CreateTableBuilder} table */
  const drillId = table => {
    const column = table.string('drill_id', 36).notNullable();
    column.references('drills.id').onDelete('CASCADE');
    return column;
  };
  await knex.schema.createTable('drill_injections', table => {
    table
      .string('id', 36)
      .primary()
      .comment('What the runner names the fault after');
    drillId(table).index();
    table.integer('position').notNullable();
    table.string('service').notNullable();
    table.string('status', 16).notNullable().index();
    table.text('details').notNullable();
  });
  await knex.schema.createTable('drill_events', table => {
    table.increments('position');
    drillId(table);
    table.string('type', 16).notNullable();
    table.text('summary').notNullable();
    table.unique(['drill_id', 'type']);
  });
  await knex.schema.createTable('drill_event_followers', table => {
    table.string('name', 32).primary();
    table
      .integer('position')
      .notNullable()
      .comment('The last event that it has read');
  });
  await knex.schema.createTable('pending_diagnoses', table => {
    drillId(table).primary();
    table.string('since', 24).notNullable();
    table.text('input').notNullable();
  });

  // On SQLite, Knex would rebuild the table to change a column, and so delete all that refers to it.
  await knex.raw('alter table drills rename column report to spec');
  await knex.raw('alter table drills rename column work to state');
  await logUnreadEnds(knex);
  for (let after = 0; ; ) {
    const rows = await knex('drills')
      .where('position', '>', after)
      .orderBy('position')
      .limit(BATCH);
    if (rows.length === 0) break;
    for (const row of rows) await convert(knex, row);
    after = rows[rows.length - 1].position;
  }
  await knex.schema.alterTable('drills', table => table.dropIndex('locked'));
  await knex.raw('alter table drills drop column locked');
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  if (await knex('drills').first('id'))
    throw new Error(
      'An earlier release cannot read the stored drills. To go back to one, restore a backup of the database.',
    );
  for (const table of [
    'pending_diagnoses',
    'drill_event_followers',
    'drill_events',
    'drill_injections',
  ])
    await knex.schema.dropTable(table);
  await knex.raw('alter table drills rename column spec to report');
  await knex.raw('alter table drills rename column state to work');
  await knex.schema.alterTable('drills', table => {
    table.boolean('locked').notNullable().defaultTo(false).index();
  });
};
