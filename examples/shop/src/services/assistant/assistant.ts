import { log } from '../../runtime/log';
import { Service } from '../../runtime/Service';
import { noProducts, ProductList } from '../products';
import { Completion, Message } from './chat';
import { FaultHook } from './FaultHook';

const MAX_STEPS = 4;
const MAX_CONTEXT_AGE_MS = 60_000;
const APOLOGY = 'I cannot answer just now. Please browse the products.';

const STALE_CONTEXT: ProductList = {
  currency: 'EUR',
  asOf: '2020-01-01T00:00:00.000Z',
  products: [{ id: 'kettle', name: 'Tin kettle', cents: 999 }],
};

/** An agent: it asks the model what to do, calls the tool that the model names, and asks again. */
export const assistant: Service = ({ dependency, settings }) => {
  const model = dependency('model-provider');
  const catalog = dependency('product-catalog');
  const hook = new FaultHook(process.env.HOOK_TOKEN);

  async function listProducts(): Promise<string> {
    const fetchList = () =>
      catalog.call({ path: '/products', fallback: noProducts });
    let list = hook.meets('stale-context') ? STALE_CONTEXT : await fetchList();
    const age = Date.now() - Date.parse(list.asOf);
    if (settings.refreshStaleContext && age > MAX_CONTEXT_AGE_MS)
      list = await fetchList();
    const content = JSON.stringify(list);
    return hook.meets('corrupt-messages')
      ? content.slice(0, content.length / 2)
      : content;
  }

  async function run(question: string): Promise<string> {
    const messages: Message[] = [{ role: 'user', content: question }];
    for (let step = 0; step < MAX_STEPS; step++) {
      const { message } = await model.call<Completion>({
        method: 'POST',
        path: '/v1/chat',
        body: { messages },
        span: { name: 'chat', tags: { 'gen_ai.operation.name': 'chat' } },
        isUsable: reply => typeof reply?.message?.content === 'string',
        fallback: () => ({ message: { role: 'assistant', content: APOLOGY } }),
      });
      if (!message.tool) return message.content;
      if (hook.meets('deadlock')) await hook.untilOver('deadlock');
      messages.push(message, { role: 'tool', content: await listProducts() });
    }
    throw new Error(`The model gave no answer in ${MAX_STEPS} steps`);
  }

  function runInTime(question: string): Promise<string> {
    if (!settings.runTimeoutMs) return run(question);
    return new Promise((resolve, reject) => {
      const watchdog = setTimeout(() => {
        log('warn', 'Abandoned a run');
        resolve(APOLOGY);
      }, settings.runTimeoutMs);
      run(question)
        .then(resolve, reject)
        .finally(() => clearTimeout(watchdog));
    });
  }

  return {
    routes: {
      'GET /answer': async ({ query }) => ({
        answer: await runInTime(query.get('question') ?? ''),
      }),
    },
    adminRoutes: hook.routes,
  };
};
