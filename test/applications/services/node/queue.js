// A producer or a consumer of one RabbitMQ queue.
const { setTimeout: sleep } = require('node:timers/promises');
const amqp = require('amqplib');
const express = require('express');
const promBundle = require('express-prom-bundle');

const { ROLE, QUEUE, AMQP_URL, PORT, RECONNECTS } = process.env;

async function open(onClose) {
  const connection = await amqp.connect(AMQP_URL, {
    noDelay: true,
    timeout: 1000,
  });
  connection.on('error', () => {}).on('close', onClose);
  const channel = await connection.createConfirmChannel();
  await channel.on('error', () => {}).assertQueue(QUEUE);
  return channel;
}

async function produce(app) {
  const channel = await open(() => process.exit(1));
  app.use(promBundle()).post('/orders', (_, response) => {
    channel.sendToQueue(QUEUE, Buffer.from('order'), {}, error =>
      response.sendStatus(error ? 503 : 202),
    );
  });
}

/** Each message takes a while, so that a kill finds some in hand. */
async function consume() {
  const closed = Promise.withResolvers();
  const channel = await open(closed.resolve);
  await channel.prefetch(8);
  await channel.consume(QUEUE, message =>
    sleep(100)
      .then(() => channel.ack(message))
      .catch(() => {}),
  );
  await closed.promise;
}

async function keepConsuming() {
  do {
    await consume().catch(() => {});
    await sleep(300);
  } while (RECONNECTS === 'true');
}

(async () => {
  const app = express().get('/health', (_, response) => response.send('ok'));
  if (ROLE === 'producer') await produce(app);
  else void keepConsuming();
  app.listen(PORT, '127.0.0.1');
})();
