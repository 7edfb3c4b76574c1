import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../runtime/Route';
import { Service } from '../../runtime/Service';
import { ProductList } from '../products';
import { Completion, Message } from './chat';

const THINKING_MS = 15;

function reply(messages: Message[]): Message {
  const result = messages.find(message => message.role === 'tool');
  if (!result) return { role: 'assistant', content: '', tool: 'list_products' };
  const { products, currency }: ProductList = JSON.parse(result.content);
  const question = messages[0].content.toLowerCase();
  const product = products.find(({ id }) => question.includes(id));
  const content = product
    ? `${product.name} costs ${(product.cents / 100).toFixed(2)} ${currency}.`
    : `We have ${products.length} products. Ask me about one of them.`;
  return { role: 'assistant', content };
}

/** Stands in for a language model's API, by rule: it asks for the products, then quotes one. */
export const modelProvider: Service = () => ({
  routes: {
    'POST /v1/chat': async ({ body }): Promise<Completion> => {
      await sleep(THINKING_MS);
      try {
        return { message: reply(body.messages) };
      } catch {
        throw new Refusal(400, 'The messages cannot be read');
      }
    },
  },
});
