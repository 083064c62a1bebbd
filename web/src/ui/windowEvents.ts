// Window-wide events: data dropped or pasted anywhere, the undo keys, and the warning on unload.
import { signal } from "@preact/signals";
import { openFiles, openText } from "../state/actions";
import { countFilledCells } from "../state/grid";
import { showView, view } from "../state/navigation";
import { loadSettingsFile } from "../state/settingsActions";
import { type Dataset, hasDatasetInHistory, redo, undo } from "../state/store";

/** Up to a 3 × 3 table is quicker to type again than a warning is to read each time. */
const MIN_CELLS_FOR_WARNING = 10;
const SETTINGS_SIGNATURE = /^\s*\{[^]*"format"\s*:\s*"accord-settings"/;
const SETTINGS_SIGNATURE_BYTES = 256;

export const isDraggingFiles = signal(false);

async function isSettingsFile(file: File): Promise<boolean> {
  // The worker reports a file that cannot be read.
  const head = await file
    .slice(0, SETTINGS_SIGNATURE_BYTES)
    .text()
    .catch(() => "");
  return SETTINGS_SIGNATURE.test(head);
}

/** Opens `files` as one dataset, in name order, and applies any settings file among them. */
export async function receiveFiles(files: readonly File[]): Promise<void> {
  const isSettings = await Promise.all(files.map(isSettingsFile));
  const dataFiles = files
    .filter((_, index) => !isSettings[index])
    .sort((first, second) => first.name.localeCompare(second.name, "en", { numeric: true }));
  if (dataFiles.length > 0) openFiles(dataFiles);
  const settingsFile = files.find((_, index) => isSettings[index]);
  if (settingsFile) await loadSettingsFile(settingsFile);
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function isTargetMatching({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.matches(selector);
}

function handleDrop(event: DragEvent): void {
  isDraggingFiles.value = false;
  if (!hasFiles(event)) return;
  event.preventDefault();
  void receiveFiles(Array.from(event.dataTransfer?.files ?? []));
  showView("analyse");
}

function handlePaste(event: ClipboardEvent): void {
  if (isTargetMatching(event, "textarea, input:not([type])") || view.value !== "analyse") return;
  // A spreadsheet copies an image of the cells beside their text, so the text comes first.
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (/[\r\n]/.test(text.trim())) openText(text);
  else void receiveFiles(Array.from(event.clipboardData?.files ?? []));
}

function handleKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  // A draft input is not in the store, and keeps the browser's own undo.
  if (view.value !== "analyse" || isTargetMatching(event, "[data-draft]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

/** True if `dataset` holds input or settings that closing the page would lose. */
function hasUnsavedWork({ content, settings, example }: Dataset): boolean {
  if (example) return false;
  if ("grid" in content) return countFilledCells(content.grid) >= MIN_CELLS_FOR_WARNING;
  if (content.kind === "text") return content.text.trim() !== "";
  return content.files.length > 0 && (settings.length > 0 || content.isPasted === true);
}

export function addWindowListeners(): void {
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDraggingFiles.value = true;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) isDraggingFiles.value = false;
  });
  addEventListener("drop", handleDrop);
  addEventListener("paste", handlePaste);
  addEventListener("keydown", handleKeyDown);
  addEventListener("beforeunload", (event) => {
    if (hasDatasetInHistory(hasUnsavedWork)) event.preventDefault();
  });
}
