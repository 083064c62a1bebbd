// The WebAssembly instance, and the transfer of text and bytes to and from its memory.

/** Every number is a pointer, a size or a status. accord.h, formats.h and glue.c document them. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(pointer: number): void;
  strlen(pointer: number): number;
  page_create_job(): number;
  page_push_row(job: number, packed: number, count: number, line: number): number;
  page_read_binary(job: number, size: number, name: number): number;
  formats_is_binary(head: number, length: number): number;
  formats_check_sheet_option(job: number): number;
  formats_create_decoder(job: number): number;
  formats_decode_text(decoder: number, bytes: number, length: number): number;
  formats_destroy_decoder(decoder: number): void;
  accord_job_free(job: number): void;
  accord_job_command(job: number, command: number): number;
  accord_job_set(job: number, option: number, value: number): number;
  accord_job_load_settings(job: number, json: number, length: number): number;
  accord_job_begin_source(job: number, name: number): number;
  accord_job_reserve(job: number, length: number): number;
  accord_job_commit(job: number, length: number): number;
  accord_job_finish(job: number): number;
  accord_job_count_results(job: number): number;
  accord_job_select_result(job: number, index: number): number;
  accord_job_get_error_code(job: number): number;
  accord_job_render(job: number, format: number): number;
}

/** The callbacks of formats.h's FormatSource. */
export interface BinarySource {
  /** Returns null if the bytes cannot be read. */
  readAt(offset: number, length: number): Uint8Array | null;
  reportProgress(fraction: number): void;
  listSheet(name: string): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const WASI_EBADF = 8;
// The C library imports file functions, which Accord never calls.
const WASI_STUBS = new Proxy({}, { get: () => () => WASI_EBADF });

/** The round trip through upper case folds "ß" and the final sigma; "ı" has no case folding. */
export function foldCase(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[^ı]/gu, (letter) => letter.toLowerCase().toUpperCase().toLowerCase())
    .normalize("NFKC");
}

export class Library {
  readonly exports: Exports;
  /** The file that page_read_binary is reading. */
  binarySource: BinarySource | null = null;

  constructor(module: WebAssembly.Module) {
    const page = {
      page_fold_case: (_: number, text: number, length: number, out: number, capacity: number) => {
        const folded = encoder.encode(foldCase(decoder.decode(this.viewBytes(text, length))));
        if (folded.length > capacity) return 0;
        this.viewBytes(out, folded.length).set(folded);
        return folded.length;
      },
      page_read_at: (_: number, offset: bigint, buffer: number, length: number) => {
        const bytes = this.binarySource?.readAt(Number(offset), length);
        if (bytes) this.viewBytes(buffer, length).set(bytes);
        return bytes?.length === length;
      },
      page_report_progress: (_: number, fraction: number) =>
        this.binarySource?.reportProgress(fraction),
      page_list_sheet: (_: number, name: number) =>
        this.binarySource?.listSheet(this.readString(name) ?? ""),
    };
    const instance = new WebAssembly.Instance(module, { page, wasi_snapshot_preview1: WASI_STUBS });
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  /** The view is valid until the next call into the module, which may grow its memory. */
  viewBytes(pointer: number, length: number): Uint8Array {
    // Pointers above 2 GiB arrive negative.
    return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, length);
  }

  readString(pointer: number): string | null {
    return pointer ? decoder.decode(this.viewBytes(pointer, this.exports.strlen(pointer))) : null;
  }

  /** Calls `callback` with a null-terminated copy of `data`, or with a null pointer for null. */
  withCopy<Result>(
    data: string | Uint8Array | null,
    callback: (pointer: number, length: number) => Result,
  ): Result {
    if (data === null) return callback(0, 0);
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const pointer = this.exports.malloc(bytes.length + 1);
    if (!pointer) throw new Error(`cannot allocate ${bytes.length} bytes`);
    const copy = this.viewBytes(pointer, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    const result = callback(pointer, bytes.length);
    this.exports.free(pointer);
    return result;
  }
}
