// Implements the worker's API. It retains the last job, to render it again without reading.
import {
  createPageError,
  type Diagnostic,
  type ExportFormat,
  HEADING_FIELDS,
  type JobRequest,
  type JobResponse,
  type Language,
  type LoadedSettings,
  NO_COLUMNS,
  type OptionDescription,
  type Options,
  type Preview,
  type RenderOptions,
  type StaleLabel,
  type WorkerApi,
} from "../protocol";
import { getScope, getText, mergeOptions, removeOptions } from "../settings";
import { PageError, readFiles } from "./files";
import { Job } from "./job";
import type { Library } from "./library";
import {
  buildLabelRequest,
  declareTypedCategories,
  findStaleLabels,
  removeStaleLabels,
} from "./scales";

interface CompletedJob {
  job: Job;
  request: JobRequest;
  hasResults: boolean;
  /** An error that the page detected, which takes precedence over the job's. */
  pageError: Diagnostic | null;
  sheetNames: string[];
}

interface SettingsFile {
  command: string | null;
  options: Options;
  variables?: { names: string[]; options: Options }[];
}

/** The options that the page sets itself when it renders or exports. */
const RENDER_OPTIONS = [
  "lang",
  "format",
  "details",
  "steps",
  "figure-width",
  "disagreements",
  "sheet-name",
];
const UNLIMITED_FIGURE_WIDTH = 100_000;

function applyRenderOptions(
  { job, hasResults }: CompletedJob,
  options: RenderOptions,
): number | null {
  job.setOption("lang", options.language);
  if (!hasResults) return null;
  job.setOption("figure-width", String(options.figureWidth ?? UNLIMITED_FIGURE_WIDTH));
  if (job.selectResult(options.resultIndex)) return options.resultIndex;
  job.selectResult(null);
  return null;
}

function renderPreview(job: Job): Preview {
  const preview = JSON.parse(job.render("preview")) as Preview;
  // The first pattern is in effect if it has split a heading.
  const isSplit = preview.columns.some((column) => HEADING_FIELDS.some((field) => column[field]));
  return { ...preview, pattern: isSplit ? (preview.patterns[0] ?? null) : null };
}

function getResultVariable(job: Job, index: number): string | null {
  const { results } = JSON.parse(job.render("json")) as { results?: { variable: string | null }[] };
  return results?.[index]?.variable ?? null;
}

export class Session implements WorkerApi {
  private retained: CompletedJob | null = null;
  private staleLabels: StaleLabel[] = [];

  constructor(
    private readonly library: Library,
    private readonly reportProgress: (fraction: number) => void,
  ) {}

  describeOptions(language: Language): OptionDescription[] {
    const job = new Job(this.library);
    job.setOption("lang", language);
    const { options } = JSON.parse(job.render("options")) as { options: OptionDescription[] };
    job.free();
    return options.filter(({ name }) => !RENDER_OPTIONS.includes(name));
  }

  parseSettings(json: string, language: Language): LoadedSettings {
    const job = new Job(this.library);
    try {
      job.setOption("lang", language);
      if (!job.loadSettings(json)) return { message: job.getError()?.message ?? "" };
      const {
        command,
        options,
        variables = [],
      } = JSON.parse(job.render("settings")) as SettingsFile;
      let settings = mergeOptions([], null, options);
      for (const section of variables)
        for (const name of section.names) settings = mergeOptions(settings, name, section.options);
      return { command, settings: removeOptions(settings, RENDER_OPTIONS) };
    } finally {
      job.free();
    }
  }

  async canReadFiles(): Promise<boolean> {
    return (await new Blob(["probe"]).text().catch(() => "")) !== "";
  }

  async runJob(request: JobRequest, options: RenderOptions): Promise<JobResponse> {
    this.retained?.job.free();
    this.retained = null;
    this.staleLabels = [];
    const labelRequest = buildLabelRequest(request);
    if (labelRequest) {
      const { job, hasResults } = await this.executeRequest(labelRequest);
      if (hasResults) this.staleLabels = findStaleLabels(request.settings, renderPreview(job));
      job.free();
    }
    const settings = removeStaleLabels(request.settings, this.staleLabels);
    this.retained = await this.executeRequest({ ...request, settings });
    const { job, hasResults } = this.retained;
    const declared = hasResults && declareTypedCategories(request, renderPreview(job));
    if (declared) {
      job.free();
      this.retained = await this.executeRequest({ ...request, settings: declared });
    }
    return this.renderJob(options);
  }

  renderJob(options: RenderOptions): JobResponse {
    const completed = this.getRetained();
    const { job, hasResults, pageError, sheetNames } = completed;
    const resultIndex = applyRenderOptions(completed, options);
    const error = pageError ?? (hasResults && resultIndex === null ? null : job.getError());
    const fragment = error ? null : job.render("fragment");
    if (hasResults) job.selectResult(null);
    const resultVariable =
      error && resultIndex !== null ? getResultVariable(job, resultIndex) : null;
    return {
      fragment,
      error,
      preview: renderPreview(job),
      sheetNames,
      resultCount: hasResults ? job.countResults() : 0,
      resultIndex,
      resultVariable,
      staleLabels: this.staleLabels,
    };
  }

  async exportJob(format: ExportFormat, options: RenderOptions): Promise<string> {
    const retained = this.getRetained();
    // Listing subjects retains every row, so only this export pays for it.
    const completed =
      format === "disagreements"
        ? await this.executeRequest(retained.request, { disagreements: "disagreements.csv" })
        : retained;
    try {
      applyRenderOptions(completed, options);
      return completed.job.render(format);
    } finally {
      if (completed !== retained) completed.job.free();
    }
  }

  private getRetained(): CompletedJob {
    if (!this.retained) throw new Error("no job has run");
    return this.retained;
  }

  private async executeRequest(request: JobRequest, extra: Options = {}): Promise<CompletedJob> {
    const job = new Job(this.library);
    const { options } = getScope(request.settings, null);
    // With no column selected the input is still read, for its preview.
    const emptyOption = Object.keys(options).find((name) => options[name] === NO_COLUMNS);
    // The library refuses "keep" without "disagreements".
    const settings = removeOptions(request.settings, [
      emptyOption ?? "",
      extra.disagreements ? "" : "keep",
    ]);
    job.setCommand(request.command);
    job.applySettings(mergeOptions(settings, null, { details: true, steps: true, ...extra }));
    const sheetNames = new Set<string>();
    let pageError = emptyOption ? createPageError("noColumns") : null;
    let hasResults = false;
    try {
      await this.pushInput(request, job, sheetNames);
      hasResults = job.finish() && !pageError;
    } catch (error) {
      if (!(error instanceof PageError)) throw error;
      pageError = createPageError(error.code, error.code === "invalidEncoding" ? "encoding" : null);
    }
    return { job, request, hasResults, pageError, sheetNames: [...sheetNames] };
  }

  private async pushInput(request: JobRequest, job: Job, sheetNames: Set<string>): Promise<void> {
    const { input, settings } = request;
    if (input.kind === "text") {
      job.pushText(new TextEncoder().encode(input.text));
    } else if (input.kind === "rows") {
      // The header shares line 1, so that a message gives the row number that the grid shows.
      job.pushRow(input.header, 1);
      input.rows.every((cells, index) => job.pushRow(cells, index + 1));
    } else if (input.kind === "files") {
      await readFiles(input.files, getText(getScope(settings, null).options, "encoding"), job, {
        reportProgress: this.reportProgress,
        listSheet: (name) => sheetNames.add(name),
      });
    }
  }
}
