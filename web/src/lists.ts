// The value of a list option: one CSV row, delimited by semicolons if it has any, else by commas.

export function formatList(items: readonly string[]): string {
  const quote = (item: string): string => `"${item.replaceAll('"', '""')}"`;
  return items.map((item) => (/[",;\r\n]|^\s|\s$/.test(item) ? quote(item) : item)).join(",");
}

export function parseList(list: string): string[] {
  const delimiter = list.replace(/"[^"]*"/g, "").includes(";") ? ";" : ",";
  const itemPattern = new RegExp(`\\s*"((?:[^"]|"")*)"\\s*|([^${delimiter}]+)`, "g");
  return Array.from(
    list.matchAll(itemPattern),
    ([, quoted, plain = ""]) => quoted?.replaceAll('""', '"') ?? plain.trim(),
  ).filter(Boolean);
}
