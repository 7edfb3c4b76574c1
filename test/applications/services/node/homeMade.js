// Metrics that follow no convention, beside other counters that also move with the traffic.
const express = require('express');
const client = require('prom-client');
const serve = require('./serve');

client.collectDefaultMetrics();
const visits = new client.Counter({
  name: 'till_visits',
  help: 'Visits to the till.',
  labelNames: ['door', 'answer'],
});
const wait = new client.Histogram({
  name: 'till_wait_millis',
  help: 'How long visitors waited.',
  labelNames: ['door'],
  buckets: [5, 25, 100, 250, 500, 1000, 2500],
});
const lookups = new client.Counter({
  name: 'till_shelf_lookups_total',
  help: 'Looks at the shelf.',
  labelNames: ['result'],
});

const app = express();
app.get('/metrics', async (_, response) =>
  response
    .type(client.register.contentType)
    .send(await client.register.metrics()),
);
app.use((request, response, next) => {
  const began = performance.now();
  lookups.inc({ result: 'hit' }, 2);
  lookups.inc({ result: 'miss' });
  response.on('finish', () => {
    const door = request.route?.path ?? 'other';
    visits.inc({ door, answer: response.statusCode });
    wait.observe({ door }, performance.now() - began);
  });
  next();
});
serve(app);
