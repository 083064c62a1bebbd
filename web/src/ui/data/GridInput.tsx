// The two grids to type in: a table of counts, and measurements by subject and rater.
import type { JSX } from "preact";
import type { Analysis, JobResponse } from "../../protocol";
import { editGrid } from "../../state/actions";
import { type Grid, MAX_GRID_COLUMNS, NAMES_ROW, resizeGrid } from "../../state/grid";
import { getColumnNames, getDefaultName } from "../../state/requests";
import { strings } from "../../text/language";
import { Button, IconButton } from "../controls";
import { getRoleLabel } from "./ColumnList";
import { GridCell } from "./GridCell";

interface Props {
  grid: Grid;
  analysis: Analysis;
  response: JobResponse | null;
}

function CountsTable({ grid, response }: Props): JSX.Element {
  const error = response?.error;
  const text = strings.value;
  const names = getColumnNames(grid, "kappa");
  return (
    <table class="grid counts">
      <thead>
        <tr>
          <td />
          <th colSpan={names.length} scope="colgroup" class="rater">
            {text.raterB}
          </th>
        </tr>
        <tr>
          <th scope="col" class="rater">
            {text.raterA}
          </th>
          {names.map((name, column) => (
            <th key={column} scope="col" title={name}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {names.map((rowName, row) => (
          <tr key={row}>
            <td>
              <GridCell
                isSquare
                grid={grid}
                position={{ row: NAMES_ROW, column: row }}
                label={text.categoryName(row + 1)}
                placeholder={text.category(row + 1)}
              />
            </td>
            {names.map((columnName, column) => (
              <td key={column} class={row === column ? "agree" : undefined}>
                <GridCell
                  isSquare
                  grid={grid}
                  position={{ row, column }}
                  label={text.countCell(rowName, columnName)}
                  placeholder="0"
                  isInvalid={error?.line === row + 1 && error.column === column + 2}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function MeasurementsTable({ grid, analysis, response }: Props): JSX.Element {
  const error = response?.error;
  const text = strings.value;
  const names = getColumnNames(grid, analysis);
  const isInvalidCell = (row: number, column: number): boolean =>
    error?.line === row + 1 && error.column === column + 1;
  // A column that the library does not read as ratings says what it is instead.
  const getRoleNote = (index: number): string | undefined => {
    const column = response?.preview?.columns[index];
    return column && !error && !["rater", "empty"].includes(column.role)
      ? getRoleLabel(column)
      : undefined;
  };
  return (
    <table class="grid measurements">
      <thead>
        <tr>
          <th scope="col">{text.subject}</th>
          {names.map((_, column) => (
            <td key={column}>
              <GridCell
                isSquare={false}
                grid={grid}
                position={{ row: NAMES_ROW, column }}
                label={text.columnName(column + 1)}
                placeholder={getDefaultName(analysis, column)}
              />
              {getRoleNote(column) && <small>{getRoleNote(column)}</small>}
            </td>
          ))}
        </tr>
      </thead>
      <tbody>
        {grid.rows.map((_, row) => (
          <tr key={row}>
            <th scope="row">{row + 1}</th>
            {names.map((name, column) => (
              <td key={column}>
                <GridCell
                  isSquare={false}
                  grid={grid}
                  position={{ row, column }}
                  label={text.valueCell(row + 1, name)}
                  isInvalid={isInvalidCell(row, column)}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function GridInput(props: Props): JSX.Element {
  const { grid, analysis } = props;
  const { countsHint, measurementsHint, addCategory, addRater, addMethod, removeLastColumn } =
    strings.value;
  const isSquare = analysis === "kappa";
  const columnCount = grid.names.length;
  const resizeTo = (next: number): Grid =>
    resizeGrid(grid, isSquare ? next : grid.rows.length, next);
  return (
    <>
      <p class="hint">{isSquare ? countsHint : measurementsHint}</p>
      <div class="grid-frame">
        {isSquare ? <CountsTable {...props} /> : <MeasurementsTable {...props} />}
      </div>
      <div class="actions apart">
        {columnCount < MAX_GRID_COLUMNS && (
          <Button variant="link" icon="plus" onClick={() => editGrid(resizeTo(columnCount + 1))}>
            {{ kappa: addCategory, icc: addRater, compare: addMethod }[analysis]}
          </Button>
        )}
        <IconButton
          icon="minus"
          label={removeLastColumn}
          disabled={columnCount <= 2}
          onClick={() => editGrid(resizeTo(columnCount - 1))}
        />
      </div>
    </>
  );
}
