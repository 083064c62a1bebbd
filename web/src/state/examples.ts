// The examples. Each language's strings hold their credits.
import { formatList } from "../lists";
import type { DataCommand, Settings } from "../protocol";
import type { Strings } from "../text/en";
import { type Cells, padGrid } from "./grid";
import type { Content, Dataset } from "./store";

export type ExampleName = keyof Strings["examples"];

export const EXAMPLE_COMMANDS: Record<ExampleName, DataCommand> = {
  radiographs: "kappa",
  paradox: "kappa",
  readers: "kappa",
  judges: "icc",
  meters: "compare",
  knees: "study",
};

export const EXAMPLE_NAMES = Object.keys(EXAMPLE_COMMANDS) as ExampleName[];

export function getDefaultExample(command: DataCommand): ExampleName {
  return EXAMPLE_NAMES.find((name) => EXAMPLE_COMMANDS[name] === command) ?? "radiographs";
}

const READER_NAMES = ["Ana", "Bruno", "Clara"];
const JUDGES = "9 2 5 8 / 6 1 3 2 / 8 4 6 8 / 7 1 2 6 / 10 5 6 9 / 6 2 4 7";
const METERS =
  "494 512 / 395 430 / 516 520 / 434 428 / 476 500 / 557 600 / 413 364 / 442 380 / 650 658 / " +
  "433 445 / 417 432 / 656 626 / 267 260 / 478 477 / 178 259 / 423 350 / 427 451";
// Each subject's three grades, by index; a dash is a missing one.
const READERS = "000 111 222 010 112 000 22- 111 221 001 111 222";
// Each subject's three yes/no findings and three grades, by index, then three sizes.
const KNEES =
  "000 212 41 42 41 / 000 222 35 36 33 / 111 000 35 34 31 / 000 010 35 40 35 / 000 122 8 9 11 / " +
  "111 101 41 41 42 / 001 011 18 22 29 / 010 212 35 36 36 / 111 221 37 38 33 / 110 211 19 19 19 / " +
  "111 010 24 30 31 / 000 222 42 42 43 / 011 111 24 31 25 / 100 111 34 39 37 / 100 122 12 15 18 / " +
  "111 111 27 40 32 / 000 111 45 48 53 / 111 222 37 37 33 / 000 102 45 52 44 / 011 000 39 35 39 / " +
  "000 201 37 41 35 / 000 111 25 25 29 / 000 111 46 45 46 / 100 222 33 33 28 / 000 111 30 36 35 / " +
  "000 221 50 48 44 / 000 100 25 24 25 / 011 001 27 26 26 / 000 121 27 36 32 / 000 222 30 35 30";

function parseRows(rows: string): string[][] {
  return rows.split(" / ").map((row) => row.split(" "));
}

function decodeLabels(indexes: string, labels: string[]): string[] {
  return Array.from(indexes, (index) => labels[Number(index)] ?? "");
}

function createGridContent(
  kind: "counts" | "measurements",
  names: string[],
  rows: string,
): Content {
  return { kind, grid: padGrid({ names, rows: parseRows(rows) }, kind === "counts") };
}

/** A tab-separated text, with a first column of subject identifiers. */
function createTextContent(header: string[], rows: Cells): Content {
  const lines = [header, ...rows.map((cells, index) => [`P${index + 1}`, ...cells])];
  return { kind: "text", text: lines.map((cells) => cells.join("\t")).join("\n") };
}

function createKneesContent({ subject, grades, kneeStudy }: Strings): Content {
  const { site, sites, effusion, edema, size, findings } = kneeStudy;
  const headings = [effusion, edema, size].flatMap((variable) =>
    READER_NAMES.map((reader) => `${variable}_${reader}`),
  );
  const rows = parseRows(KNEES).map(([effusions = "", edemas = "", ...sizes], index) => [
    sites[index % sites.length] ?? "",
    ...decodeLabels(effusions, findings),
    ...decodeLabels(edemas, grades),
    ...sizes,
  ]);
  return createTextContent([subject, site, ...headings], rows);
}

function createContent(name: ExampleName, strings: Strings): Content {
  switch (name) {
    case "radiographs":
      return createGridContent("counts", strings.findings, "20 5 / 10 15");
    case "paradox":
      return createGridContent("counts", strings.testResults, "85 5 / 5 5");
    case "judges":
      return createGridContent("measurements", [1, 2, 3, 4].map(strings.judge), JUDGES);
    case "meters":
      return createGridContent("measurements", ["Wright", "Mini Wright"], METERS);
    case "readers":
      return createTextContent(
        [strings.subject, ...READER_NAMES],
        READERS.split(" ").map((indexes) => decodeLabels(indexes, strings.grades)),
      );
    case "knees":
      return createKneesContent(strings);
  }
}

function createSettings(name: ExampleName, { grades, kneeStudy }: Strings): Settings {
  const categories = formatList(grades);
  if (name === "readers")
    return [{ variable: null, options: { categories }, observedLabels: grades }];
  if (name !== "knees") return [];
  const options = { categories, weights: "linear" };
  return [{ variable: kneeStudy.edema, options, observedLabels: grades }];
}

export function createExample(name: ExampleName, strings: Strings): Dataset {
  return {
    content: createContent(name, strings),
    settings: createSettings(name, strings),
    studyMode: EXAMPLE_COMMANDS[name] === "study" ? "detected" : "off",
    example: name,
  };
}
