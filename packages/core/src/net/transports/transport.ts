/** The sending end of a connection. While it lasts, messages arrive whole and in order; one may arrive twice running. */
export interface Link {
  /** The bytes may be shared with other links, so they must not be changed. */
  send(bytes: Uint8Array): void;
  /** What was sent before is still delivered. */
  close(): void;
  /** The bytes sent that have not yet left, if that is known. */
  readonly buffered?: number;
}

/** The receiving end of a connection. */
export interface LinkListener {
  message(bytes: Uint8Array): void;
  closed(): void;
}

/** A final answer: trying again would be useless. */
export interface Farewell {
  readonly code: string;
  readonly message: string;
  /** The build that the match needs, if that is the trouble. */
  readonly build?: string;
}

/** Hears one attempt to connect. */
export interface TransportListener extends LinkListener {
  opened(): void;
  /** Without a farewell, the session tries again. */
  closed(farewell?: Farewell): void;
}

/** How a session reaches its seat at a relay. */
export interface Transport {
  /** Makes one attempt, and calls the listener only after it has returned. The link may be closed before it opens. */
  connect(listener: TransportListener): Link;
}
