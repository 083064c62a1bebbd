// Pushes the user's files into a job: text as a stream, binary formats by random access.
import { BROWSER_ENCODINGS } from "../encodings";
import type { LoadedFile, PageErrorCode } from "../protocol";
import { type ByteSource, createByteSource } from "./byteSource";
import type { Job, TextSink } from "./job";

/** formats.h's FORMAT_SIGNATURE_BYTES. */
const SIGNATURE_BYTES = 128;

export class PageError extends Error {
  constructor(readonly code: PageErrorCode) {
    super(code);
  }
}

export interface ReadListener {
  /** `fraction` runs from 0 to 1. */
  reportProgress(fraction: number): void;
  listSheet(name: string): void;
}

function createTextSink(job: Job, encoding: string): TextSink {
  if (!encoding) return { write: (chunk) => job.pushText(chunk) };
  if (!BROWSER_ENCODINGS.includes(encoding.toLowerCase())) return job.createDecoder();
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decodeChunk = (chunk: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk.length > 0 });
    } catch {
      throw new PageError("invalidEncoding");
    }
  };
  return { write: (chunk) => job.pushText(new TextEncoder().encode(decodeChunk(chunk))) };
}

async function readText(
  file: ByteSource,
  sink: TextSink,
  listener: ReadListener,
): Promise<boolean> {
  const reader = file.createReader();
  try {
    for (let byteCount = 0; ;) {
      const { done, value = new Uint8Array() } = await reader.read();
      if (!sink.write(value)) return false;
      if (done) return true;
      byteCount += value.length;
      listener.reportProgress(byteCount / file.size);
    }
  } finally {
    sink.close?.();
    await reader.cancel();
  }
}

function readBinary(
  file: ByteSource,
  name: string | null,
  job: Job,
  listener: ReadListener,
): boolean {
  const readAt = (offset: number, length: number): Uint8Array | null => {
    try {
      return file.readAt(offset, length);
    } catch {
      return null;
    }
  };
  return job.readBinary({ ...listener, readAt }, file.size, name);
}

/** `name` is null for a job's only file. Returns false if the job failed. */
async function readFile(
  file: ByteSource,
  name: string | null,
  encoding: string,
  job: Job,
  listener: ReadListener,
): Promise<boolean> {
  const head = file.readAt(0, SIGNATURE_BYTES);
  if (job.isBinary(head)) return readBinary(file, name, job, listener);
  if (name !== null) job.beginSource(name);
  return job.checkSheetOption() && readText(file, createTextSink(job, encoding), listener);
}

/** A source is named by its file's stem, as in the command, and numbered if several share one. */
function getSourceNames(fileNames: string[]): string[] {
  const stems = fileNames.map((name) => name.replace(/(?<=.)\.[^.]*$/, ""));
  return stems.map((stem, index) =>
    stems.indexOf(stem) === stems.lastIndexOf(stem) ? stem : `${stem} (${index + 1})`,
  );
}

/** Pushes `files` into `job` until it fails. `encoding` is "" for UTF-8. Throws a PageError. */
export async function readFiles(
  files: readonly (File | LoadedFile)[],
  encoding: string,
  job: Job,
  listener: ReadListener,
): Promise<void> {
  const sourceNames = getSourceNames(files.map(({ name }) => name));
  try {
    for (const [index, file] of files.entries()) {
      const reportProgress = (fraction: number): void =>
        listener.reportProgress((index + fraction) / files.length);
      const name = files.length > 1 ? (sourceNames[index] ?? null) : null;
      if (
        !(await readFile(createByteSource(file), name, encoding, job, {
          ...listener,
          reportProgress,
        }))
      )
        return;
    }
  } catch (error) {
    // A directory, or a file that changed since it was chosen. Streams report it as a TypeError.
    if (error instanceof DOMException || error instanceof TypeError)
      throw new PageError("unreadableFile");
    throw error;
  }
}
