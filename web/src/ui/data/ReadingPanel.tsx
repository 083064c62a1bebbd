// How the text or the files were read: the sheet, the rating columns and their headings' parts.
import type { JSX } from "preact";
import type { JobResponse } from "../../protocol";
import { getScope } from "../../settings";
import { findOption } from "../../state/optionTable";
import { changeOptions } from "../../state/settingsActions";
import { dataset } from "../../state/store";
import { strings } from "../../text/language";
import { Disclosure, isDisclosureOpen } from "../controls";
import { Fields } from "../form/fields";
import { ColumnList } from "./ColumnList";
import { PatternEditor } from "./PatternEditor";
import { PreviewTable } from "./PreviewTable";

function SheetField({ sheetNames, error }: JobResponse): JSX.Element | null {
  const { options } = getScope(dataset.value.settings, null);
  const option = findOption("sheet");
  if (!option || (sheetNames.length < 2 && !options.sheet)) return null;
  const { automatic, choose, allSheets } = strings.value;
  const choices = [
    { value: "", label: error?.option === "sheet" ? choose : automatic },
    ...sheetNames.map((name) => ({ value: name, label: name })),
    { value: "all", label: allSheets },
  ];
  return (
    <Fields
      options={[{ ...option, kind: "choice", choices }]}
      values={options}
      onChange={changeOptions}
    />
  );
}

export function ReadingPanel({ response }: { response: JobResponse }): JSX.Element | null {
  const { preview, error, sheetNames } = response;
  const text = strings.value;
  const { options } = getScope(dataset.value.settings, null);
  const hasColumns = preview !== null && preview.columns.length > 0;
  if (!hasColumns && sheetNames.length < 2 && !options.sheet) return null;
  const isTable = (options.layout ?? preview?.layout) === "table";
  const table = hasColumns && <PreviewTable preview={preview} error={error} />;
  return (
    <section class="panel" aria-labelledby="reading">
      <h2 id="reading">{text.readingHeading}</h2>
      <SheetField {...response} />
      {hasColumns && !isTable && (
        <>
          <ColumnList preview={preview} options={options} />
          {preview.header && <PatternEditor preview={preview} options={options} />}
        </>
      )}
      {isTable || error?.line
        ? table
        : hasColumns && (
            <Disclosure name="preview" small title={text.previewTable}>
              {isDisclosureOpen("preview") && table}
            </Disclosure>
          )}
    </section>
  );
}
