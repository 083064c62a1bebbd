// An error in the user's data or settings, and the way to its location.
import type { JSX } from "preact";
import { formatList } from "../../lists";
import type { Diagnostic, JobResponse, Remedy } from "../../protocol";
import { editGrid } from "../../state/actions";
import { countUsedCategories, resizeGrid } from "../../state/grid";
import { findOption } from "../../state/optionTable";
import { getColumnNames, GRID_FIXED_OPTIONS } from "../../state/requests";
import { applyRemedy } from "../../state/settingsActions";
import { command, dataset } from "../../state/store";
import { strings } from "../../text/language";
import { Button } from "../controls";
import { ErrorBox } from "../ErrorBox";
import { getFieldId } from "../form/fieldFrame";
import { selectTextLocation } from "./TextInput";

const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", pipe: "|", space: undefined };

/** The option whose control also serves each of these options. */
const SHARED_CONTROLS: Record<string, string | undefined> = { value: "columns", unit: "model" };

interface Props {
  error: Diagnostic;
  response: JobResponse;
}

function selectInvalidCell(): void {
  const cell = document.querySelector<HTMLInputElement>(".grid [aria-invalid=true]");
  cell?.focus();
  cell?.select();
}

function LocationButton({ error: { line, column }, response }: Props): JSX.Element | null {
  const { kind } = dataset.value.content;
  if (!line || kind === "file" || (kind !== "text" && !column)) return null;
  const separator = SEPARATORS[response.preview?.separator ?? "space"];
  return kind === "text" ? (
    <Button variant="link" onClick={() => selectTextLocation(line, column ?? 0, separator)}>
      {strings.value.showLine(line)}
    </Button>
  ) : (
    <Button variant="link" onClick={selectInvalidCell}>
      {strings.value.showCell}
    </Button>
  );
}

/** For a typed table that the library doubts, the remedy that declares each name a category. */
function listScaleRemedies({ option }: Diagnostic): Remedy[] {
  const { content } = dataset.value;
  if (content.kind !== "counts" || option !== "categories") return [];
  const value = formatList(
    getColumnNames(content.grid, "kappa").slice(0, countUsedCategories(content.grid)),
  );
  const changes = [{ option, value, variable: null }];
  return [{ command: "kappa", label: strings.value.allCategories, changes, settings: changes }];
}

function RemoveTotalsButton({ code }: Diagnostic): JSX.Element | null {
  const { content } = dataset.value;
  if (content.kind !== "counts" || code !== "summary_row") return null;
  const size = countUsedCategories(content.grid) - 1;
  if (size < 2) return null;
  return (
    <Button icon="check" onClick={() => editGrid(resizeGrid(content.grid, size, size))}>
      {strings.value.removeTotals}
    </Button>
  );
}

export function DataError({ error, response }: Props): JSX.Element {
  const isGrid = "grid" in dataset.value.content;
  const isEditable = (name: string): boolean => !isGrid || !GRID_FIXED_OPTIONS.includes(name);
  // A typed grid has a fixed shape, and cannot be a study.
  const remedies = error.remedies.filter(
    (remedy) =>
      !isGrid ||
      (remedy.command === command.value &&
        remedy.changes.every(({ option }) => isEditable(option))),
  );
  const option = findOption(error.option ?? "", command.value);
  const variable = option?.per_variable ? response.resultVariable : null;
  const name = option && isEditable(option.name) ? option.name : null;
  const isShared = !isGrid && variable === null;
  return (
    <ErrorBox
      error={{ ...error, remedies: remedies.length > 0 ? remedies : listScaleRemedies(error) }}
      fieldId={name && getFieldId((isShared && SHARED_CONTROLS[name]) || name, variable)}
      correction={<RemoveTotalsButton {...error} />}
      onRemedy={applyRemedy}
    >
      <LocationButton error={error} response={response} />
    </ErrorBox>
  );
}
