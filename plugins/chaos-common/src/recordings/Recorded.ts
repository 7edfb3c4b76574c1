/** One request of a HAR file or an access log. Its headers are never kept. */
export interface Recorded {
  method: string;
  /** A whole URL, or a path with its query. */
  target: string;
  host?: string;
  status?: number;
  body?: { type: string; text: string };
  /** The type of the reply. */
  replyType?: string;
  hadCredentials?: boolean;
}
