// Inputs with known answers.

/** Shrout and Fleiss (1979), table 2. ICC(2,1) is 184/635, which prints as 0.290. */
export const JUDGES = [
  [9, 2, 5, 8],
  [6, 1, 3, 2],
  [8, 4, 6, 8],
  [7, 1, 2, 6],
  [10, 5, 6, 9],
  [6, 2, 4, 7],
];

export function formatRows(rows: (string | number)[][], separator = "\t"): string {
  return rows.map((row) => `${row.join(separator)}\n`).join("");
}

/** One row for each subject that a table of counts stands for. */
export function expandCounts(categories: string[], counts: number[][]): string[][] {
  return counts.flatMap((row, first) =>
    row.flatMap((count, second) =>
      Array.from({ length: count }, () => [categories[first] ?? "", categories[second] ?? ""]),
    ),
  );
}

/** Observed agreement 35/50, chance agreement 1/2: kappa is 0.4. */
export const RADIOGRAPHS = [
  [20, 5],
  [10, 15],
];

/**
 * Invented, with margins of 4 each. On the scale low, medium, high the mean distance is 4/12 and
 * by chance 8/9, so linear kappa is 5/8. In the order low, high, medium it is 6/12, giving 7/16.
 * Unweighted kappa is (8/12 - 1/3) / (2/3) = 1/2.
 */
export const GRADES = [
  [3, 1, 0],
  [1, 2, 1],
  [0, 1, 3],
];

/** Invented: a French export, with an identifier, grades, decimal commas and a missing code. */
export const FRENCH_EXPORT = `N° patient;Grade R1;Grade R2;Diamètre R1;Diamètre R2;Diamètre R3
P01;léger;modéré;21,6;22,7;20,5
P02;sévère;sévère;31,9;32,7;29,5
P03;Sévère;sévère;28,9;27,1;30,3
P04;léger;léger;11,1;NC;12,4
P05;modéré;modéré;18,2;17,4;
P06;modéré;sévère;25,0;26,3;24,8
P07;léger;léger;9,4;10,2;9,9
P08;modéré;modéré;16,7;15,1;17,0
`;

export const READERS = ["ann", "ben", "cleo"];
export const SCALE = ["none", "mild", "moderate", "severe"];

/** Park and Miller's generator: returns a function that gives numbers in (0, 1). */
export function createRandom(seed: number): () => number {
  let current = seed;
  return () => (current = (current * 48271) % 2147483647) / 2147483647;
}

/** An invented study. `ratings` is indexed by subject, variable and reader. */
export interface Study {
  variables: string[];
  ratings: string[][][];
}

/** The variables cycle through a yes/no finding, a grade on SCALE and a size. */
export function generateStudy(variableCount: number, subjectCount: number): Study {
  const nextRandom = createRandom(20);
  const generateLabels = (labels: string[]): string[] => {
    const drawLabel = (): string => labels[Math.floor(nextRandom() * labels.length)] ?? "";
    const truth = drawLabel();
    return READERS.map(() => (nextRandom() < 0.8 ? truth : drawLabel()));
  };
  const generateSizes = (): string[] => {
    const truth = 10 + 40 * nextRandom();
    return READERS.map(() => (truth + 8 * nextRandom()).toFixed(1));
  };
  const variables = Array.from({ length: variableCount }, (_, index) => {
    const suffix = index < 3 ? "" : `_${String.fromCharCode(96 + Math.floor(index / 3))}`;
    return `${["effusion", "bone_edema", "size"][index % 3] ?? ""}${suffix}`;
  });
  const ratings = Array.from({ length: subjectCount }, () =>
    variables.map((_, index) =>
      index % 3 === 2 ? generateSizes() : generateLabels(index % 3 ? SCALE : ["no", "yes"]),
    ),
  );
  return { variables, ratings };
}

/** A CSV with a row per subject, and headings such as size_ann after "patient" and "site". */
export function formatWideStudy({ variables, ratings }: Study): string {
  const headings = variables.flatMap((variable) =>
    READERS.map((reader) => `${variable}_${reader}`),
  );
  const rows = ratings.map((subject, index) => [
    `P${index + 1}`,
    index % 2 ? "north" : "south",
    ...subject.flat(),
  ]);
  return formatRows([["patient", "site", ...headings], ...rows], ",");
}

/** The CSV of the reader at `readerIndex`. The second reader's rows are in reverse order. */
export function formatReaderFile({ variables, ratings }: Study, readerIndex: number): string {
  const rows = ratings.map((subject, index) => [
    `P${index + 1}`,
    ...subject.map((values) => values[readerIndex] ?? ""),
  ]);
  return formatRows(
    [["patient", ...variables], ...(readerIndex === 1 ? rows.reverse() : rows)],
    ",",
  );
}
