// A file's bytes, by random access or chunk by chunk.
import type { LoadedFile } from "../protocol";

const CHUNK_BYTES = 2 * 1024 * 1024;

// TypeScript declares it only in the worker library, which conflicts with the DOM's.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A chunk is valid until the next one is read. */
type ChunkReader = Pick<ReadableStreamDefaultReader<Uint8Array>, "read" | "cancel">;

export interface ByteSource {
  size: number;
  /** Returns up to `length` bytes from `offset`. Throws a DOMException if it cannot. */
  readAt(offset: number, length: number): Uint8Array;
  createReader(): ChunkReader;
}

/** Reading into the same buffer each time is about twice as fast as allocating new ones. */
function createReusingReader(reader: ReadableStreamBYOBReader): ChunkReader {
  let buffer = new ArrayBuffer(CHUNK_BYTES);
  return {
    cancel: () => reader.cancel(),
    async read() {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return { done, value: undefined };
      buffer = value.buffer;
      return { done, value };
    },
  };
}

function createChunkReader(file: File): ChunkReader {
  const stream = file.stream();
  try {
    return createReusingReader(stream.getReader({ mode: "byob" }));
  } catch {
    // Older browsers have no byte streams.
    return stream.getReader();
  }
}

export function createByteSource(file: File | LoadedFile): ByteSource {
  if (file instanceof File)
    return {
      size: file.size,
      readAt: (offset, length) =>
        new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + length))),
      createReader: () => createChunkReader(file),
    };
  const bytes = new Uint8Array(file.buffer);
  const readAt = (offset: number, length: number): Uint8Array =>
    bytes.subarray(offset, offset + length);
  let chunkIndex = 0;
  const pull = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
    const chunk = readAt(CHUNK_BYTES * chunkIndex++, CHUNK_BYTES);
    if (chunk.length > 0) controller.enqueue(chunk);
    else controller.close();
  };
  return {
    size: bytes.length,
    readAt,
    createReader: () => new ReadableStream({ pull }).getReader(),
  };
}
