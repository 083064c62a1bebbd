// The buttons that save or print the displayed report.
import type { JSX } from "preact";
import type { ExportFormat } from "../../protocol";
import type { Runner } from "../../state/runner";
import { strings } from "../../text/language";
import { Icon } from "../Icon";
import { ActionButton } from "./ActionButton";
import { downloadFile } from "./exports";

interface FileType {
  format: ExportFormat;
  label: string;
  suffix: string;
  type: string;
}

interface Props {
  runner: Runner;
  fileName: string;
}

/** True if the data have a variable analysed by kappa and a row per subject or rating. */
function canListDisagreements({ response }: Runner): boolean {
  const preview = response.value?.preview;
  if (!preview || preview.layout === "table") return false;
  return (
    preview.categories.length > 0 || preview.variables.some(({ analysis }) => analysis === "kappa")
  );
}

export function Downloads({ runner, fileName }: Props): JSX.Element {
  const text = strings.value;
  const reportTypes: FileType[] = [
    { format: "html", label: "HTML", suffix: ".html", type: "text/html" },
    { format: "markdown", label: "Markdown", suffix: ".md", type: "text/markdown" },
    { format: "csv", label: "CSV", suffix: ".csv", type: "text/csv" },
    { format: "json", label: "JSON", suffix: ".json", type: "application/json" },
    { format: "text", label: text.plainText, suffix: ".txt", type: "text/plain" },
  ];
  const renderButton = ({ format, label, suffix, type }: FileType): JSX.Element => (
    <ActionButton
      key={format}
      icon="save"
      label={label}
      action={async () =>
        downloadFile(fileName + suffix, new Blob([await runner.exportJob(format)], { type }))
      }
      onFailure={() => text.saveFailed}
    />
  );
  return (
    <div class="downloads" role="group" aria-labelledby="downloads" tabIndex={-1}>
      <h2 id="downloads">{text.downloadsHeading}</h2>
      <div class="tools">
        {reportTypes.map(renderButton)}
        <button type="button" class="tool" onClick={() => print()}>
          <Icon name="print" />
          {text.print}
        </button>
      </div>
      {canListDisagreements(runner) && (
        <div class="tools">
          {renderButton({
            format: "disagreements",
            label: text.disagreements,
            suffix: "-disagreements.csv",
            type: "text/csv",
          })}
          <p class="hint">{text.disagreementsHint}</p>
        </div>
      )}
    </div>
  );
}
