// An accord_job as an object. A method that returns false has left an error in the job.
import { formatList } from "../lists";
import type { Diagnostic, Settings } from "../protocol";
import type { BinarySource, Exports, Library } from "./library";

const ACCORD_OK = 0;
const ACCORD_ALL_RESULTS = -1;

/** Takes a text's chunks in order, then an empty chunk. */
export interface TextSink {
  write(chunk: Uint8Array): boolean;
  close?(): void;
}

export class Job {
  private readonly exports: Exports;
  private readonly pointer: number;

  constructor(private readonly library: Library) {
    this.exports = library.exports;
    this.pointer = this.exports.page_create_job();
    if (!this.pointer) throw new Error("cannot allocate a job");
  }

  free(): void {
    this.exports.accord_job_free(this.pointer);
  }

  setCommand(command: string): void {
    this.library.withCopy(command, (name) => this.exports.accord_job_command(this.pointer, name));
  }

  setOption(option: string, value: string | true): void {
    this.library.withCopy(option, (name) =>
      this.library.withCopy(value === true ? null : value, (text) =>
        this.exports.accord_job_set(this.pointer, name, text),
      ),
    );
  }

  /** Sets the options of each scope, except empty ones. The global scope must come first. */
  applySettings(settings: Settings): void {
    for (const { variable, options } of settings) {
      const entries = Object.entries(options).filter(([, value]) => value);
      if (variable !== null && entries.length > 0) this.setOption("for", formatList([variable]));
      for (const [name, value] of entries)
        for (const item of [value].flat()) if (item) this.setOption(name, item);
    }
  }

  loadSettings(json: string): boolean {
    const status = this.library.withCopy(json, (text, length) =>
      this.exports.accord_job_load_settings(this.pointer, text, length),
    );
    return status === ACCORD_OK;
  }

  beginSource(name: string): void {
    this.library.withCopy(name, (text) => this.exports.accord_job_begin_source(this.pointer, text));
  }

  pushText(utf8: Uint8Array): boolean {
    if (utf8.length === 0) return true;
    const buffer = this.exports.accord_job_reserve(this.pointer, utf8.length);
    if (!buffer) return false;
    this.library.viewBytes(buffer, utf8.length).set(utf8);
    return this.exports.accord_job_commit(this.pointer, utf8.length) === ACCORD_OK;
  }

  pushRow(cells: readonly string[], line: number): boolean {
    const packed = cells.map((cell) => cell.replaceAll("\0", "\uFFFD")).join("\0");
    const status = this.library.withCopy(packed, (text) =>
      this.exports.page_push_row(this.pointer, text, cells.length, line),
    );
    return status === ACCORD_OK;
  }

  /** True if a file that starts with `head` is for readBinary. */
  isBinary(head: Uint8Array): boolean {
    return this.library.withCopy(head, (...span) => this.exports.formats_is_binary(...span)) !== 0;
  }

  /** Reads a workbook or data set of `size` bytes. `name` is null if it is the only file. */
  readBinary(source: BinarySource, size: number, name: string | null): boolean {
    this.library.binarySource = source;
    const status = this.library.withCopy(name, (text) =>
      this.exports.page_read_binary(this.pointer, size, text),
    );
    return status === ACCORD_OK;
  }

  checkSheetOption(): boolean {
    return this.exports.formats_check_sheet_option(this.pointer) === ACCORD_OK;
  }

  /** A sink that decodes from the job's "encoding" option. */
  createDecoder(): TextSink {
    const decoder = this.exports.formats_create_decoder(this.pointer);
    return {
      write: (chunk) =>
        decoder !== 0 &&
        this.library.withCopy(chunk, (...span) =>
          this.exports.formats_decode_text(decoder, ...span),
        ) === ACCORD_OK,
      close: () => this.exports.formats_destroy_decoder(decoder),
    };
  }

  finish(): boolean {
    return this.exports.accord_job_finish(this.pointer) === ACCORD_OK;
  }

  countResults(): number {
    return this.exports.accord_job_count_results(this.pointer);
  }

  /** Selects the result at `index`, or all results for null. Returns false if there is none. */
  selectResult(index: number | null): boolean {
    return this.exports.accord_job_select_result(this.pointer, index ?? ACCORD_ALL_RESULTS) !== 0;
  }

  render(format: string): string {
    const text = this.library.readString(
      this.library.withCopy(format, (name) => this.exports.accord_job_render(this.pointer, name)),
    );
    if (text === null) throw new Error(`cannot render the job as "${format}"`);
    return text;
  }

  /** The error of the job or of its selected result, or null. */
  getError(): Diagnostic | null {
    const hasError = this.exports.accord_job_get_error_code(this.pointer) !== 0;
    return hasError ? (JSON.parse(this.render("error")) as Diagnostic) : null;
  }
}
