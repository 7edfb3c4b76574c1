const { setTimeout: sleep } = require('node:timers/promises');

async function dependencyAnswers(timeoutMs) {
  try {
    const reply = await fetch(`${process.env.DEPENDENCY_URL}/products/1`, {
      signal: AbortSignal.timeout(timeoutMs),
    });
    await reply.text();
    return reply.ok;
  } catch {
    return false;
  }
}

/** Gives an Express app the routes that every service has, and starts it. */
module.exports = function serve(app) {
  app.get('/health', (_, response) => response.send('ok'));
  app.get('/products/:id', (_, response) => response.send('product'));
  app.get('/purchase', async (_, response) =>
    response.sendStatus((await dependencyAnswers(1000)) ? 200 : 503),
  );
  app.get('/suggestions', async (_, response) =>
    response.send((await dependencyAnswers(400)) ? 'personal' : 'popular'),
  );
  app.get('/slow', async (_, response) =>
    response.send(await sleep(700, 'slow')),
  );
  app.get('/broken', (_, response) => response.sendStatus(500));
  app.listen(Number(process.env.PORT), '127.0.0.1');
};
