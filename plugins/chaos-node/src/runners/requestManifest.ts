import { FaultManifest } from '@faultline/plugin-chaos-common';

/** The first line of a manifest's usage. */
export const BEFORE_USE_BY_HAND =
  "# While Faultline runs, first replace the drill's id with a word of your own, or the fault is swept as a leftover.";

export interface CurlRequest {
  method: string;
  /** The same request goes to each. */
  urls: string[];
  /** The header's value with a shell variable for the secret, such as `Bearer $TOKEN`. */
  authorization?: string;
}

/** The commands by which a person makes a runner's HTTP calls. */
export function curlCommands(
  { method, urls, authorization }: CurlRequest,
  bodyFile?: string,
): string {
  return urls
    .map(url =>
      [
        `curl -X ${method}`,
        authorization && `-H "Authorization: ${authorization}"`,
        bodyFile && `-H 'Content-Type: application/json' -d @${bodyFile}`,
        `'${url.replaceAll("'", '%27')}'`,
      ]
        .filter(Boolean)
        .join(' '),
    )
    .join('\n');
}

/** The manifest of a fault that is injected by an HTTP request with a JSON body. */
export function requestManifest(
  request: CurlRequest & { fileName: string; body: object },
): FaultManifest {
  return {
    format: 'json',
    fileName: request.fileName,
    text: `${JSON.stringify(request.body, null, 2)}\n`,
    usage: `${BEFORE_USE_BY_HAND}\n${curlCommands(request, request.fileName)}`,
  };
}
