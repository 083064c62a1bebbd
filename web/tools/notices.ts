// The licences of what the page embeds, which must be distributed with it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const WASM_NOTICE =
  "The WebAssembly module holds code from Boost.Math (BSL-1.0), fast_float (MIT), xxHash " +
  "(BSD-2-Clause, Yann Collet), SIMDe (MIT), RapidJSON (MIT), wasi-libc (MIT) and LLVM's runtime libraries " +
  "(Apache-2.0 WITH LLVM-exception).";

function formatPackageNotice(directory: string): string {
  const manifest = readFileSync(join(directory, "package.json"), "utf8");
  const { name, license, author } = JSON.parse(manifest) as Record<string, string | undefined>;
  const file = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(join(directory, file), "utf8").trim() : author;
  return `${name ?? directory} (${license ?? "see below"})\n\n${text ?? ""}`;
}

/** An HTML comment, for the bundled files at `inputs` and the file format libraries' `formatLicences`. */
export function formatNotices(inputs: string[], formatLicences: string): string {
  const directories = inputs.flatMap(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const texts = [
    `Accord\n\n${readFileSync("../LICENSE", "utf8").trim()}`,
    WASM_NOTICE,
    formatLicences.trim(),
    ...[...new Set(directories)].sort().map(formatPackageNotice),
  ];
  return `<!--\n${texts.join("\n\n\n").replace(/-{2,}/g, "-")}\n-->`;
}
