import type * as chores from "./chores.js";
import type * as dungeon from "./dungeon.js";
import type * as encounter from "./encounter.js";

export type { chores, dungeon, encounter };

/** The types of one kind of game. Describe a script of your own in the same way. */
export interface Kind {
  state: unknown;
  command: { type: string };
}

/** Any kind, unchecked. */
export interface AnyKind {
  state: any;
  command: { type: string; [field: string]: unknown };
}

export interface Chores {
  state: chores.State;
  command: chores.Command;
}

export interface Dungeon {
  state: dungeon.State;
  command: dungeon.Command;
}

export interface Encounter {
  state: encounter.State;
  command: encounter.Command;
}

/** What `GET /v1/games/{id}` gives. */
export interface View<K extends Kind = AnyKind> {
  id: string;
  kind: string;
  version: number;
  /** The game's time when the view was made. */
  now: string;
  state: K["state"];
  /** The commands that this player may send, in a kind that lists them. */
  moves: K["command"][];
  /** Null until the game is over. */
  outcome: { winners: string[] } | null;
}

export interface GameEvent {
  version: number;
  type: string;
  at: string;
  data: any;
  /** The event in words. */
  line: string;
}

/** The server's signed word that a record is in the log. `skald verify --receipt` takes it as JSON. */
export interface Receipt {
  receipt: { game: string; seq: number; digest: string };
  key: string;
  signature: string;
}

export interface Answer {
  /** The game's version after the command. */
  version: number;
  /** The command's own events. */
  events: GameEvent[];
  receipt?: Receipt;
}

export interface Seat {
  game: string;
  kind: string;
  role: "gm" | "player" | "spectator" | "auditor";
  actor: string | null;
  token: string;
}

export type Status = "live" | "reconnecting" | "closed";

/** A function is called before each connection. `renew` is true when the server has refused its last token. */
export type Token = string | ((request: { renew: boolean }) => string | Promise<string>);

export interface ProblemFields {
  code: string;
  /** The HTTP status; 0 for a problem of the client's own. */
  status: number;
  detail: string;
  retry_ms?: number;
  receipt?: Receipt;
  [field: string]: any;
}

/** Skald's own problem, or the client's: `offline`, `closed`, `cancelled` or `backlog`. */
export class Problem extends Error {
  constructor(fields: ProblemFields, options?: { cause?: unknown });
  /** What to branch on. */
  code: string;
  /** What to show. */
  detail: string;
  status: number;
  /** The whole problem, with what its code adds. */
  fields: ProblemFields;
  /** Whether the same request may work later. */
  transient: boolean;
}

export interface SendOptions {
  /** The idempotency key. A random one unless given. */
  key?: string;
  /** This sender's part of the dice. A random one unless given. */
  nonce?: string;
  /** Applies the command only at this version. */
  ifVersion?: number;
  /** Whether the server may have it already, so that it is too late to cancel. */
  sent?: boolean;
}

/** A command with no answer yet. It is plain JSON: `send(pending.command, pending)` takes it up again. */
export interface Pending<K extends Kind = AnyKind> extends SendOptions {
  command: K["command"];
  key: string;
  nonce: string;
  sent: boolean;
}

/** What each listener is given. */
export interface Notices<K extends Kind = AnyKind> {
  /** `view` or `present` has changed. */
  change: View<K>;
  /** Each event that this viewer may see, once and in order. */
  event: GameEvent;
  status: Status;
  pending: Pending<K>[];
  /** The server has lost events, as after a restore from a backup. They go on from this version. */
  rewind: number;
  /** An attempt to reconnect has failed. */
  problem: Problem;
}

export interface Game<K extends Kind = AnyKind> {
  /** Never changed in place. What a change leaves alone keeps its identity. */
  readonly view: View<K>;
  readonly state: K["state"];
  readonly moves: K["command"][];
  readonly outcome: View["outcome"];
  readonly version: number;
  /** The actors who are connected. */
  readonly present: string[];
  /** The newest receipt. */
  readonly receipt: Receipt;
  readonly status: Status;
  /** Why the game is not live, if that is known. */
  readonly problem: Problem | null;
  /** The commands with no answer, oldest first. Closing leaves them here. */
  readonly pending: Pending<K>[];

  /** Applies a command once, after those sent before it. Resolves when `state` shows it, or rejects with a `Problem`. */
  send(command: K["command"], options?: SendOptions): Promise<Answer>;
  /** Withdraws a pending command, unless it was sent. Returns whether it did. */
  cancel(key: string): boolean;
  /** Returns a function that stops listening. */
  on<Name extends keyof Notices>(name: Name, listener: (value: Notices<K>[Name]) => void): () => void;
  close(): void;
}

export interface ConnectOptions {
  /** The server, such as `https://example.com/skald`. */
  url: string | URL;
  game: string;
  token: Token;
  /** Delivers the events past this version; 0 is the whole story. Unless given, only new ones. */
  after?: number;
  /** Refusals to wait out for their `retry_ms` and send again, such as the dungeon's `too_early`. */
  retryOn?: string[];
  /** How long the server may take to answer before the connection counts as lost. 10,000 unless given. */
  timeoutMs?: number;
  /** Gives up the first connection. Without one, that happens after 30 seconds. */
  signal?: AbortSignal;
  /** For Node before 22: the class from the `ws` package. */
  WebSocket?: new (url: string) => unknown;
}

export type JoinOptions = ({ code: string; kind?: undefined } | { kind: string; code?: undefined }) & {
  url: string | URL;
  /** What people call this player. */
  name?: string;
  /** A user's JWT. */
  token?: Token;
  /** The idempotency key. A random one unless given. */
  key?: string;
  /** Gives up. Without one, that happens after 30 seconds. */
  signal?: AbortSignal;
};

export interface RequestOptions {
  url: string | URL;
  /** Such as `/v1/me`. */
  path: string;
  token?: string;
  method?: string;
  body?: RequestInit["body"];
  /** The idempotency key. */
  key?: string;
  signal?: AbortSignal;
}

/** Follows a game. Resolves once `state` is there. */
export function connect<K extends Kind = AnyKind>(options: ConnectOptions): Promise<Game<K>>;

/** Takes one seat, by an invite's code or in a public kind, however often the request must be repeated. */
export function join(options: JoinOptions): Promise<Seat>;

/** Makes one request to any route. Anything but a success is thrown as a `Problem`. */
export function request(options: RequestOptions): Promise<Response>;

/** A random idempotency key. */
export function newKey(): string;
