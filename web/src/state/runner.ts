// Keeps a response up to date with a request. While one job runs, only the latest request waits.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import {
  createPageError,
  type ExportFormat,
  type Input,
  type JobRequest,
  type JobResponse,
  type RenderOptions,
} from "../protocol";
import { language } from "../text/language";
import { TerminatedError, WorkerClient } from "./workerClient";

/** After this time a job shows its progress, and a newer request terminates it. */
const SLOW_JOB_MS = 250;

const CRASH_RESPONSE: JobResponse = {
  fragment: null,
  error: createPageError("workerCrashed"),
  preview: null,
  sheetNames: [],
  resultCount: 0,
  resultIndex: null,
  resultVariable: null,
  staleLabels: [],
};

export type RunnerStatus = "idle" | "running" | "slow" | "cancelled";

function isSameInput(first: Input, second: Input): boolean {
  if (first.kind === "files" && second.kind === "files") return first.files === second.files;
  if (first.kind === "text" && second.kind === "text") return first.text === second.text;
  return first.kind === second.kind && JSON.stringify(first) === JSON.stringify(second);
}

function isSameRequest(first: JobRequest | null, second: JobRequest | null): boolean {
  if (!first || !second) return first === second;
  return (
    first.command === second.command &&
    JSON.stringify(first.settings) === JSON.stringify(second.settings) &&
    isSameInput(first.input, second.input)
  );
}

/** Equal for two responses in which a result index denotes the same variable and group. */
function getResultsKey(response: JobResponse | null): string {
  const names = response?.preview?.variables.map(({ name }) => name);
  return JSON.stringify([response?.resultCount, names]);
}

export class Runner {
  readonly response = signal<JobResponse | null>(null);
  readonly status = signal<RunnerStatus>("idle");
  readonly progress = signal(0);
  readonly resultIndex = signal<number | null>(null);
  readonly figureWidth = signal<number | null>(null);
  private readonly renderOptions = computed<RenderOptions>(() => ({
    language: language.value,
    resultIndex: this.resultIndex.value,
    figureWidth: this.figureWidth.value,
  }));
  private readonly client = new WorkerClient();
  private request: JobRequest | null = null;
  /** The request whose job the worker retains. */
  private retainedRequest: JobRequest | null = null;
  private publishedRequest: JobRequest | null = null;
  private isLoopRunning = false;

  /** `onResponse` runs before a response is published, and may change `request` to supersede it. */
  constructor(
    request: ReadonlySignal<JobRequest | null>,
    private readonly onResponse: (response: JobResponse) => void = () => undefined,
  ) {
    this.client.onProgress = (fraction) => (this.progress.value = fraction);
    effect(() => {
      const next = request.value;
      untracked(() => this.setRequest(next));
    });
    this.renderOptions.subscribe(() => {
      if (this.status.value === "idle") this.restart();
    });
  }

  cancel(): void {
    this.status.value = "cancelled";
    this.response.value = null;
    this.client.terminate();
  }

  restart(): void {
    this.status.value = "running";
    if (!this.isLoopRunning) void this.runUntilCurrent();
  }

  exportJob(format: ExportFormat): Promise<string> {
    const options = { ...this.renderOptions.value, figureWidth: null };
    return this.client.call("exportJob", format, options).catch((error: unknown) => {
      // A failed call terminates the worker, and its job with it.
      this.retainedRequest = null;
      this.restart();
      throw error;
    });
  }

  private setRequest(request: JobRequest | null): void {
    if (isSameRequest(request, this.request)) return;
    this.request = request;
    if (this.status.value === "slow") this.client.terminate();
    this.restart();
  }

  private async runUntilCurrent(): Promise<void> {
    this.isLoopRunning = true;
    while (this.status.peek() === "running" || this.status.peek() === "slow") {
      const { request } = this;
      const options = this.renderOptions.peek();
      const isCurrent = (): boolean =>
        request === this.request && options === this.renderOptions.peek();
      const response = request && (await this.runRequest(request, options));
      if (response === undefined || !isCurrent()) continue;
      if (response) this.onResponse(response);
      if (getResultsKey(response) !== getResultsKey(this.response.peek()))
        this.resultIndex.value = null;
      if (!isCurrent()) continue;
      const published = request && response && this.restorePreview(request, response);
      this.publishedRequest = request;
      batch(() => {
        this.response.value = published;
        this.status.value = "idle";
      });
    }
    this.isLoopRunning = false;
  }

  /**
   * An invalid option fails the job before it reads anything. The last preview of the same input
   * then stands in, so that the field being edited stays in the form.
   */
  private restorePreview(request: JobRequest, response: JobResponse): JobResponse {
    const previous = this.response.peek();
    const previousInput = this.publishedRequest?.input;
    if (!previous || !previousInput || !response.error || response.preview?.columns.length)
      return response;
    if (!isSameInput(previousInput, request.input)) return response;
    const sheetNames = response.sheetNames.length > 0 ? response.sheetNames : previous.sheetNames;
    return { ...response, preview: previous.preview, sheetNames };
  }

  /** WebKit does not let the worker of a file:// page read a file, so there the page reads it. */
  private async loadFiles(request: JobRequest): Promise<JobRequest> {
    const { input } = request;
    if (input.kind !== "files" || (await this.client.call("canReadFiles"))) return request;
    // An unreadable file is passed on as it is, for the worker to report.
    const files = input.files.map(async (file) =>
      file instanceof File
        ? file.arrayBuffer().then(
            (buffer) => ({ name: file.name, buffer }),
            () => file,
          )
        : file,
    );
    return { ...request, input: { kind: "files", files: await Promise.all(files) } };
  }

  /** Resolves to undefined if the worker was terminated on purpose. */
  private async runRequest(
    request: JobRequest,
    options: RenderOptions,
  ): Promise<JobResponse | undefined> {
    this.progress.value = 0;
    const timer = setTimeout(() => {
      this.status.value = "slow";
      // The columns of other files must not be offered for selection.
      const published = this.publishedRequest?.input;
      const isEdit = published?.kind === request.input.kind && published.kind !== "files";
      if (published && !isEdit && !isSameInput(published, request.input))
        this.response.value = null;
      if (request !== this.request) this.client.terminate();
    }, SLOW_JOB_MS);
    try {
      const response = await (request === this.retainedRequest
        ? this.client.call("renderJob", options)
        : this.client.call("runJob", await this.loadFiles(request), options));
      this.retainedRequest = request;
      return response;
    } catch (error) {
      this.retainedRequest = null;
      if (error instanceof TerminatedError) return undefined;
      console.error(error);
      return CRASH_RESPONSE;
    } finally {
      clearTimeout(timer);
    }
  }
}
