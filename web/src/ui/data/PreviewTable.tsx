// The first rows as the library split them, with the cell of an error highlighted.
import type { JSX } from "preact";
import type { Diagnostic, Preview, PreviewColumn } from "../../protocol";
import { strings } from "../../text/language";
import { getColumnLabel } from "../form/columnFields";

const MAX_SHOWN_COLUMNS = 60;

interface Props {
  preview: Preview;
  error: Diagnostic | null;
}

export function PreviewTable({ preview, error }: Props): JSX.Element {
  const text = strings.value;
  const columns = preview.columns.slice(0, MAX_SHOWN_COLUMNS);
  const isErrorInPreview = !error?.source || error.source === preview.sources[0]?.name;
  const getCellClass = ({ position, role }: PreviewColumn, line?: number): string | undefined => {
    if (isErrorInPreview && line && error?.line === line && error.column === position)
      return "invalid";
    return ["unused", "summary", "empty"].includes(role) ? undefined : "used";
  };
  return (
    <div class="preview" tabIndex={0} role="group" aria-label={text.previewTable}>
      <table translate={false}>
        <thead>
          <tr>
            <th scope="col">{text.line}</th>
            {columns.map((column) => (
              <th key={column.position} scope="col" class={getCellClass(column)}>
                {getColumnLabel(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.rows.map(({ line, cells }, row) => (
            <tr key={row}>
              <th scope="row">{line}</th>
              {columns.map((column, index) => (
                <td key={column.position} class={getCellClass(column, line)}>
                  {cells[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
