// Exports parts of a report to a file or to the clipboard.

/** A figure some 700 pixels wide then prints at 300 dots per inch across a page. */
const PNG_SCALE = 4;
/** Below the largest canvas that every browser can draw. */
const MAX_PNG_PIXELS = 16_000_000;

export function downloadFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function createSvgBlob(figure: SVGSVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(figure)], { type: "image/svg+xml" });
}

export async function createPngBlob(figure: SVGSVGElement): Promise<Blob> {
  const { width, height } = figure.viewBox.baseVal;
  const scale = Math.min(PNG_SCALE, Math.sqrt(MAX_PNG_PIXELS / (width * height)));
  const image = new Image();
  image.src = URL.createObjectURL(createSvgBlob(figure));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

/** A spreadsheet would run a label that starts like a formula. A negative number is not one. */
function formatPlainCell(cell: HTMLTableCellElement): string {
  const text = cell.textContent.replace(/[\t\r\n]+/g, " ");
  return !cell.classList.contains("number") && /^[=+\-@]/.test(text) ? `'${text}` : text;
}

/** A word processor takes the HTML, and makes a real table of it. */
export async function copyTable(table: HTMLTableElement): Promise<void> {
  const copy = table.cloneNode(true) as HTMLTableElement;
  for (const button of copy.querySelectorAll("button")) button.replaceWith(...button.childNodes);
  // The style sheet is not copied, and word processors honour these legacy attributes.
  copy.setAttribute("border", "1");
  copy.setAttribute("cellspacing", "0");
  copy.setAttribute("cellpadding", "4");
  for (const cell of copy.querySelectorAll(".number")) cell.setAttribute("align", "right");
  const rows = Array.from(table.rows, (row) => Array.from(row.cells, formatPlainCell).join("\t"));
  await navigator.clipboard.write([
    new ClipboardItem({
      "text/html": new Blob([copy.outerHTML], { type: "text/html" }),
      "text/plain": new Blob([rows.join("\n")], { type: "text/plain" }),
    }),
  ]);
}

export async function copyText(element: Element): Promise<void> {
  await navigator.clipboard.writeText(element.textContent.trim());
}
