import { Upload } from './ChaosApi';
import { UploadError } from './UploadError';

const TIMEOUT_MS = 30 * 60_000;

/** Sends a file with XMLHttpRequest, because `fetch` does not report an upload's progress. */
export function putFile(
  url: string,
  token: string | undefined,
  { file, onProgress, signal }: Upload,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('PUT', url);
    request.timeout = TIMEOUT_MS;
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    if (token) request.setRequestHeader('Authorization', `Bearer ${token}`);
    request.upload.onprogress = event => onProgress(event.loaded / event.total);
    request.onload = () =>
      resolve(
        new Response(request.responseText || null, {
          status: request.status,
          statusText: request.statusText,
          headers: {
            'Content-Type': request.getResponseHeader('Content-Type') ?? '',
          },
        }),
      );
    request.onerror = () => reject(new UploadError('uploadBroke'));
    request.ontimeout = () => reject(new UploadError('uploadTimedOut'));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
