// Builds small .xlsx, .ods, .sav and .dta files.
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A number, a text, nothing, or a cell's attributes and content as XML. */
export type Cell = number | string | null | { attributes?: string; xml: string };

export interface Sheet {
  name: string;
  rows: Cell[][];
  hidden?: boolean;
}

async function buildZip(parts: Record<string, string>, level = 6): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level });
  for (const [name, text] of Object.entries(parts)) await zip.add(name, new TextReader(text));
  return zip.close();
}

function formatRelationships(links: [type: string, target: string][]): string {
  const each = links.map(
    ([type, target], index) =>
      `<Relationship Id="r${index}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships>${each.join("")}</Relationships>`;
}

function formatCell(cell: Cell, reference: string, strings: Map<string, number>): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
  if (typeof cell === "object")
    return `<c r="${reference}" ${cell.attributes ?? ""}>${cell.xml}</c>`;
  if (!strings.has(cell)) strings.set(cell, strings.size);
  return `<c r="${reference}" t="s"><v>${strings.get(cell) ?? 0}</v></c>`;
}

export function buildWorkbook(sheets: Sheet[], level = 6): Promise<Uint8Array> {
  const strings = new Map<string, number>();
  const formatSheet = ({ rows }: Sheet): string => {
    const each = rows.map((cells, row) => {
      const xml = cells.map((cell, column) =>
        formatCell(cell, `${String.fromCharCode(65 + column)}${row + 1}`, strings),
      );
      return `<row r="${row + 1}">${xml.join("")}</row>`;
    });
    return `<worksheet ${MAIN}><sheetData>${each.join("")}</sheetData></worksheet>`;
  };
  const sheetParts = sheets.map(
    (sheet, index) => [`xl/sheet${index}.xml`, formatSheet(sheet)] as const,
  );
  const list = sheets.map(
    ({ name, hidden }, index) =>
      `<sheet name="${name}" r:id="r${index}" ${hidden ? 'state="hidden"' : ""}/>`,
  );
  const shared = [...strings.keys()].map((text) => `<si><t>${text}</t></si>`);
  return buildZip(
    {
      "_rels/.rels": formatRelationships([["officeDocument", "xl/workbook.xml"]]),
      "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><sheets>${list.join("")}</sheets></workbook>`,
      "xl/_rels/workbook.xml.rels": formatRelationships([
        ...sheetParts.map(([part]): [string, string] => ["worksheet", `/${part}`]),
        ["sharedStrings", "strings.xml"],
      ]),
      "xl/strings.xml": `<sst ${MAIN}>${shared.join("")}</sst>`,
      ...Object.fromEntries(sheetParts),
    },
    level,
  );
}

export function buildOds(rows: (string | number)[][]): Promise<Uint8Array> {
  const formatOdsCell = (cell: string | number): string =>
    typeof cell === "number"
      ? `<table:table-cell office:value-type="float" office:value="${cell}"/>`
      : `<table:table-cell office:value-type="string"><text:p>${cell}</text:p></table:table-cell>`;
  const namespaces = ["office", "table", "text"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const body = rows.map(
    (cells) => `<table:table-row>${cells.map(formatOdsCell).join("")}</table:table-row>`,
  );
  return buildZip(
    {
      mimetype: "application/vnd.oasis.opendocument.spreadsheet",
      "content.xml": `<office:document-content ${namespaces.join(" ")}><office:body><office:spreadsheet>
<table:table table:name="Data">${body.join("")}</table:table>
</office:spreadsheet></office:body></office:document-content>`,
    },
    0,
  );
}

function encodeInt32(...values: number[]): Uint8Array {
  return new Uint8Array(Int32Array.from(values).buffer);
}

function encodeFloat64(...values: number[]): Uint8Array {
  return new Uint8Array(Float64Array.from(values).buffer);
}

function encodeText(text: string, length: number, padding = " "): Uint8Array {
  return Buffer.from(text.padEnd(length, padding), "latin1");
}

/** An uncompressed SPSS file of numeric variables, whose values 1, 2... have `labels`. */
export function buildSav(
  names: string[],
  rows: number[][],
  labels: string[],
  missingCode: number,
): Uint8Array {
  const formatF8 = 0x05_08_00;
  return Buffer.concat([
    encodeText("$FL2@(#) SPSS DATA FILE", 64),
    // Layout, values per case, compression, weight variable, case count; then the bias.
    encodeInt32(2, names.length, 0, 0, rows.length),
    encodeFloat64(100),
    encodeText("01 Jan 2000:00:00", 84),
    ...names.flatMap((name) => [
      encodeInt32(2, 0, 0, 1, formatF8, formatF8),
      encodeText(name, 8),
      encodeFloat64(missingCode),
    ]),
    encodeInt32(3, labels.length),
    ...labels.flatMap((label, index) => [
      encodeFloat64(index + 1),
      encodeText(String.fromCharCode(label.length) + label, 8 * Math.ceil((label.length + 1) / 8)),
    ]),
    encodeInt32(4, names.length, ...names.map((_, index) => index + 1)),
    encodeInt32(999, 0),
    encodeFloat64(...rows.flat()),
  ]);
}

/** A Stata file of release 114, with a variable of type double for each of `names`. */
export function buildDta(names: string[], rows: number[][]): Uint8Array {
  const typeDouble = 255;
  return Buffer.concat([
    Uint8Array.of(114, 2, 1, 0, names.length, 0),
    encodeInt32(rows.length),
    encodeText("", 81, "\0"),
    encodeText("01 Jan 2000 00:00", 18, "\0"),
    Uint8Array.from(names, () => typeDouble),
    ...names.map((name) => encodeText(name, 33, "\0")),
    new Uint8Array(2 * (names.length + 1)),
    ...names.map(() => encodeText("%10.0g", 49, "\0")),
    // Value label names, variable labels, and the end of the expansion fields.
    new Uint8Array(names.length * (33 + 81) + 5),
    encodeFloat64(...rows.flat()),
  ]);
}
