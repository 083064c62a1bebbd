// Saves the page as it was loaded. The browser's own Save would put the user's data in the copy.
import type { JSX } from "preact";
import { strings } from "../text/language";
import { Button } from "./controls";
import { downloadFile } from "./result/exports";

// The script is the document's last element, and has rendered nothing yet.
const source = `<!doctype html>\n${document.documentElement.outerHTML}\n`;

export function DownloadPageButton(): JSX.Element {
  const savePage = (): void =>
    downloadFile("accord.html", new Blob([source], { type: "text/html" }));
  return (
    <Button variant="link" icon="save" onClick={savePage}>
      {strings.value.downloadPage}
    </Button>
  );
}
