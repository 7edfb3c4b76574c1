import { z } from 'zod';
import { CREDENTIAL_NAME } from '../experiments/requests';
import { Recorded } from './Recorded';

const pairs = z
  .array(z.object({ name: z.string(), value: z.string().catch('') }))
  .catch([]);

const entrySchema = z.object({
  request: z.object({
    method: z.string(),
    url: z.string(),
    headers: pairs,
    postData: z
      .object({
        mimeType: z.string().catch(''),
        text: z.string().catch(''),
        params: pairs,
      })
      .nullish(),
  }),
  response: z
    .object({
      status: z.coerce.number().optional(),
      content: z.object({ mimeType: z.string().nullish() }).nullish(),
    })
    .nullish(),
});

/** An entry that cannot be read is undefined. */
export function readHar(entries: unknown[]): (Recorded | undefined)[] {
  return entries.map(entry => {
    const { data } = entrySchema.safeParse(entry);
    if (!data) return undefined;
    const { method, url, headers, postData } = data.request;
    const form = postData?.params.map(({ name, value }) => [name, value]);
    const text = postData?.text || String(new URLSearchParams(form));
    return {
      method,
      target: url,
      status: data.response?.status,
      replyType: data.response?.content?.mimeType ?? undefined,
      body: text ? { type: postData!.mimeType, text } : undefined,
      hadCredentials: headers.some(
        ({ name }) => !name.startsWith(':') && CREDENTIAL_NAME.test(name),
      ),
    };
  });
}
