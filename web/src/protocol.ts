// The messages between the page and its worker. The JSON shapes are the library's.

export const LANGUAGES = ["fr", "en", "es"] as const;
export type Language = (typeof LANGUAGES)[number];

export const ANALYSES = ["kappa", "icc", "compare"] as const;
export type Analysis = (typeof ANALYSES)[number];
export type DataCommand = Analysis | "study";
export type Command = DataCommand | `plan ${Analysis}`;

/** A flag is `true`, and a repeatable option is an array. `undefined` leaves the option unset. */
export type OptionValue = string | true | readonly string[] | undefined;
/** Keyed by option name, without dashes. */
export type Options = Readonly<Record<string, OptionValue>>;

/** The options of one variable, or the global options if `variable` is null. */
export interface Scope {
  variable: string | null;
  options: Options;
  /** The items of `options.categories` that came from the data, and leave the scale with them. */
  observedLabels?: readonly string[];
}

export type Settings = readonly Scope[];

/** The value of "columns" or "value" when none is selected. An unset option means automatic. */
export const NO_COLUMNS = "\0";

export interface OptionDescription {
  name: string;
  label: string;
  help: string;
  kind: "choice" | "flag" | "text";
  group: "analysis" | "roles" | "reading" | "plan" | "output";
  commands: Command[];
  choices: { value: string; label: string }[];
  per_variable: boolean;
  repeatable: boolean;
}

export type Role =
  | "unused"
  | "rater"
  | "category"
  | "id"
  | "count"
  | "rater_name"
  | "value"
  | "variable"
  | "replicate"
  | "group"
  | "cluster"
  | "summary"
  | "empty";

export const HEADING_FIELDS = ["variable", "rater", "replicate", "group"] as const;
export type HeadingField = (typeof HEADING_FIELDS)[number];

/** The heading fields are what the "pattern" option extracts from `name`. */
export interface PreviewColumn extends Partial<Record<HeadingField, string>> {
  /** From 1. */
  position: number;
  name: string | null;
  role: Role;
}

export interface Scale {
  categories: string[];
  ordered: boolean;
}

export interface PreviewVariable extends Scale {
  name: string | null;
  analysis: Analysis | null;
}

export interface Preview extends Scale {
  layout: "table" | "wide" | "long" | "counts" | null;
  separator: "comma" | "semicolon" | "tab" | "space" | "pipe" | null;
  decimal: "point" | "comma" | null;
  header: boolean;
  columns: PreviewColumn[];
  rows: { line: number; cells: string[] }[];
  /** The pattern in effect, given or detected. */
  pattern: string | null;
  /** The patterns that fit the headings, likeliest first. */
  patterns: string[];
  sources: { name: string | null }[];
  variables: PreviewVariable[];
}

/** A file that the page has read whole, for a worker that cannot read it. */
export interface LoadedFile {
  name: string;
  buffer: ArrayBuffer;
}

export type Input =
  | { kind: "none" }
  | { kind: "rows"; header: readonly string[]; rows: readonly (readonly string[])[] }
  | { kind: "text"; text: string }
  | { kind: "files"; files: readonly (File | LoadedFile)[] };

export interface JobRequest {
  command: Command;
  settings: Settings;
  input: Input;
}

/** What changes the report without reading the input again. */
export interface RenderOptions {
  language: Language;
  /** The index of one result of a study, or null for its summary. */
  resultIndex: number | null;
  /** In CSS pixels, or null for the library's default. */
  figureWidth: number | null;
}

/** The errors that the page detects and words. The library words all the others. */
export type PageErrorCode = "invalidEncoding" | "noColumns" | "unreadableFile" | "workerCrashed";

export interface OptionChange {
  option: string;
  /** "" sets a flag, and null unsets the option. */
  value: string | null;
  variable: string | null;
}

export interface Remedy {
  command: Command;
  label: string;
  changes: OptionChange[];
  settings: OptionChange[];
}

export interface Diagnostic {
  code: string;
  /** Null if `code` is a PageErrorCode. */
  message: string | null;
  source: string | null;
  /** `line` and `column` count from 1, and are 0 or null if the error has no location. */
  line: number | null;
  column: number | null;
  /** The option most likely to resolve the error. */
  option: string | null;
  remedies: Remedy[];
}

export function createPageError(code: PageErrorCode, option: string | null = null): Diagnostic {
  return { code, message: null, source: null, line: 0, column: 0, option, remedies: [] };
}

export interface StaleLabel {
  variable: string | null;
  label: string;
}

export interface JobResponse {
  /** The report as escaped HTML, or null if there is an `error`. */
  fragment: string | null;
  error: Diagnostic | null;
  preview: Preview | null;
  sheetNames: string[];
  resultCount: number;
  /** The result that `fragment` or `error` describes, or null for the whole job. */
  resultIndex: number | null;
  /** The variable of the result at `resultIndex`, if that result has an error. */
  resultVariable: string | null;
  /** The observed labels that the data no longer contain, and that were left out of their scale. */
  staleLabels: StaleLabel[];
}

export type ExportFormat =
  "html" | "markdown" | "csv" | "json" | "text" | "settings" | "disagreements";

export type LoadedSettings = { command: string | null; settings: Settings } | { message: string };

export interface WorkerApi {
  describeOptions(language: Language): OptionDescription[];
  canReadFiles(): Promise<boolean>;
  runJob(request: JobRequest, options: RenderOptions): Promise<JobResponse>;
  /** Renders the last job again. */
  renderJob(options: RenderOptions): JobResponse;
  exportJob(format: ExportFormat, options: RenderOptions): Promise<string>;
  parseSettings(json: string, language: Language): LoadedSettings;
}

export type WorkerCall = {
  [Name in keyof WorkerApi]: { name: Name; parameters: Parameters<WorkerApi[Name]> };
}[keyof WorkerApi];

export type ToWorker = { wasm: WebAssembly.Module } | WorkerCall;
export type FromWorker = { progress: number } | { result: unknown } | { failure: string };
