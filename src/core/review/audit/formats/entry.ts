export interface LogFormat {
  readonly name: string;
  /** How to turn the User-Agent on, where a log may lack it. */
  readonly advice?: string;
  /** Several records may describe one request, and they share its `id`. */
  readonly repeatsRequests?: true;
  readonly lacksPeople?: true;
}

export interface LogTime {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Whether the log's clock is finer than a second. */
  readonly isPrecise: boolean;
}

export interface LoggedRequest {
  readonly address: string | undefined;
  readonly host: string | undefined;
  readonly method: string;
  readonly url: string;
}

/** One request, as the server got it. Every format is read into this. */
export interface LogEntry extends LogTime {
  readonly format: LogFormat;
  /** Most lines are people's, of which only the time counts, so this part is read on demand. */
  readonly readRequest: () => LoggedRequest;
  readonly userAgent: string | undefined;
  readonly status: number | undefined;
  /** Ties together the lines of a request that has several. */
  readonly id?: string | undefined;
  /** The name that the guard gave the client. */
  readonly bot?: string | undefined;
  /** Takes a name in lower case. Few logs have more than the User-Agent. */
  readonly header?: (name: string) => string | undefined;
}

/** What a line holds: a request, or only the status of one that another line describes. */
export type Part = LogEntry | Partial<Pick<LogEntry, "id" | "status">>;

/** A line that belongs to a format and holds no request, such as a W3C comment. */
export const NO_REQUEST: Part = {};
