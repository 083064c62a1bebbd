// The page's side of the worker: calls become promises, which are answered in order.
import type { FromWorker, ToWorker, WorkerApi } from "../protocol";

// tools/bundle.ts defines both, so that the page is a single file.
declare const WORKER_SOURCE: string;
declare const WASM_GZIP_BASE64: string;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let wasm: Promise<WebAssembly.Module> | undefined;

/** The page compiles the module once, for every worker: a worker may be terminated at any time. */
async function compileWasm(): Promise<WebAssembly.Module> {
  const compressed = Uint8Array.from(atob(WASM_GZIP_BASE64), (byte) => byte.charCodeAt(0));
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export class TerminatedError extends Error {}

export class WorkerClient {
  onProgress: (fraction: number) => void = () => undefined;
  private worker: Worker | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private rejectPending: ((reason: Error) => void) | null = null;

  call<Name extends keyof WorkerApi>(
    name: Name,
    ...parameters: Parameters<WorkerApi[Name]>
  ): Promise<Awaited<ReturnType<WorkerApi[Name]>>> {
    const result = this.queue.then(() => this.sendMessage({ name, parameters } as ToWorker));
    this.queue = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<WorkerApi[Name]>>>;
  }

  /** Ends the worker and rejects the pending call with `reason`. The next call starts another. */
  terminate(reason: Error = new TerminatedError()): void {
    this.worker?.terminate();
    this.worker = null;
    this.rejectPending?.(reason);
  }

  private async sendMessage(message: ToWorker): Promise<unknown> {
    const module = await (wasm ??= compileWasm());
    if (!this.worker) {
      this.worker = new Worker(workerUrl);
      this.worker.postMessage({ wasm: module } satisfies ToWorker);
    }
    const { worker } = this;
    return new Promise((resolve, reject) => {
      this.rejectPending = reject;
      worker.onerror = (event) => this.terminate(new Error(event.message));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) this.onProgress(data.progress);
        else if ("result" in data) resolve(data.result);
        else this.terminate(new Error(data.failure));
      };
      worker.postMessage(message);
    });
  }
}
