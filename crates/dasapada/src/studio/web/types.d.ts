// What the server sends. `front/` and `studio/` in the library write it.

type Place = import("./board.js").Place;
type Cells = import("./board.js").Cells;
type Scenery = import("./board.js").Scenery;
type Estimate = { value: number; low: number; high: number };
type Source = { game: string } | { player: string } | { draft: { path: string; text: string } };
type Content = Node | string | false | null | undefined | Content[];
type View = (name: string, life: AbortSignal) => Promise<Content>;

/** A definition's keys, with all that it inherits. They may be wrong in any way. */
// biome-ignore lint/suspicious/noExplicitAny: users write these
type Keys = Record<string, any>;
type Change = { key: string[]; value: unknown };
type Fault = { message: string; line: number | null; key: string | null };

type Figures = {
  version: string;
  games: number;
  first_player: string;
  score: Estimate | null;
  payoff: [string, Estimate] | null;
  draws: Estimate | null;
  play: { learners: number; proven: boolean } | null;
  warnings: string[];
  unit: string;
  values: Record<string, Estimate | null>;
};
type Piece = {
  letter: string;
  name: string;
  moves: string;
  diagram: { seat: number; from: Place; marks: Record<string, Place[]> } | null;
};
type Game = {
  id: string;
  name: string;
  inventor: string | null;
  source: string | null;
  assumptions: string[];
  sentences: string[];
  pieces: Piece[];
  scenery: Scenery;
  seats: string[];
  armies: string[];
  sides: number;
  has_hands: boolean;
  faces: string[] | null;
  notation: string;
  fen: string;
  array: string;
  atlas: Figures | null;
};
type Listed = { game: string; name: string; family: string; board?: string; inventor?: string; other_names?: string[] };
type Shelf = { own: Listed[]; built_in: Listed[]; bundles: string[] };

type Move = { text: string; label: string; squares: Place[]; drop: string | null; becomes: string | null };
type Line = { start: string; moves: string[] };
type Standing = {
  start: string;
  fen: string;
  played: string[];
  written: string[];
  last: Place[];
  checked: Place[];
  mover: number;
  is_throw: boolean;
  hands: string[];
  legal: Move[];
  outcome: { ending: string; scores: number[] | null; words: string } | null;
};
type Variation = {
  move: string;
  squares: Place[];
  written: string;
  score: number;
  payoff: [number, string] | null;
  plies_left: number | null;
  depth: number;
};
type Analysis = { lines: Variation[]; scores: number[] };

type Ray = { leap: Place; range: number | null; moves: boolean; captures: boolean };
type Sketch = { rays: Ray[]; rest: string[] };
type Field = {
  key: string;
  label: string;
  type: "text" | "number" | "switch" | "table" | "choice" | "list";
  /** The default comes first. */
  choices?: string[];
  /** What a table needs when it is switched on. */
  initial?: Keys;
  hint?: string;
  /** Whether it is shown only while the table around it is there. */
  inside?: boolean;
  families?: string[];
};
type Section = { title: string; families?: string[]; fields: Field[] };

type Kind = "run" | "compare" | "balance";
type Activity = {
  state: "waiting" | "running" | "stopping" | "failed";
  failure: string | null;
  progress: { stage: string; games: number; left: number } | null;
  notes: string[];
};
type Status = { folder: string; active: Record<string, Activity> };
type Generation = { games: number; positions: number; value_loss: number | null; policy_loss: number | null };
type Proposal = { file: string; changes: string[]; score: Estimate | null; fair: boolean };
type Job = {
  name: string;
  title: string;
  fault?: string;
  kind: Kind;
  is_done: boolean;
  can_resume: boolean;
  seconds: number | null;
  verdict: string | null;
  page: string | null;
  written: number | null;
  changed: number | null;
  proposals: Proposal[] | null;
  learning?: { learners: Generation[][]; spent: number; planned: number | null } | null;
  guess?: number[] | null;
  figures?: Figures | null;
};

/** The answer to each call. */
type Answers = {
  shelf: Shelf;
  game: Game;
  "to-ini": string;
  "to-toml": string;
  "from-ini": string;
  "free-name": string;
  open: { text: string; version: string };
  save: string;
  inspect: { keys: Keys | null; fault: Fault | null; game: Game | null };
  edit: string;
  sketch: Sketch;
  betza: string;
  line: Standing;
  start: string;
  throw: string;
  analyse: Analysis;
  record: string;
  "read-record": Line;
  status: Status;
  jobs: Job[];
  job: Job;
  launch: string;
  resume: null;
  stop: null;
};
