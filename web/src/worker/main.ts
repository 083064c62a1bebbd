// The worker's entry point. The page sends the module first, then one call at a time.
import type { FromWorker, ToWorker, WorkerCall } from "../protocol";
import { Library } from "./library";
import { Session } from "./session";

const PROGRESS_INTERVAL_MS = 150;

let session: Session | undefined;
let lastProgressTime = 0;

function sendMessage(message: FromWorker): void {
  postMessage(message);
}

function reportProgress(progress: number): void {
  if (performance.now() - lastProgressTime < PROGRESS_INTERVAL_MS) return;
  lastProgressTime = performance.now();
  sendMessage({ progress });
}

async function dispatchCall({ name, parameters }: WorkerCall): Promise<unknown> {
  if (!session) throw new Error(`"${name}" was called before the module was sent`);
  return await Reflect.apply(session[name].bind(session), undefined, parameters);
}

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ("wasm" in data) {
    session = new Session(new Library(data.wasm), reportProgress);
    return;
  }
  dispatchCall(data).then(
    (result) => sendMessage({ result }),
    (error: unknown) => sendMessage({ failure: String(error) }),
  );
};
