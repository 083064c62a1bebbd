// Builds the page as one file. Usage: bundle.ts MODULE.wasm PAGE.html VERSION LICENCES.txt
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { guidePlugin } from "./guide";
import { formatNotices } from "./notices";

const [wasmPath, pagePath, version, licencesPath] = process.argv.slice(2);
if (!wasmPath || !pagePath || !version || !licencesPath)
  throw new Error("usage: bundle.ts WASM PAGE VERSION LICENCES");

const inputs: string[] = [];

async function bundleEntry(entry: string, constants: Record<string, string> = {}): Promise<string> {
  const literals = Object.entries(constants).map(
    ([name, text]) => [name, JSON.stringify(text)] as const,
  );
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    charset: "utf8",
    legalComments: "none",
    // The first versions with WebAssembly's vector instructions, MathML and DecompressionStream.
    target: ["chrome110", "firefox115", "safari16.4"],
    loader: { ".woff2": "dataurl", ".svg": "dataurl" },
    define: Object.fromEntries(literals),
    plugins: [guidePlugin],
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles.map(({ text }) => text).join("");
}

function formatHashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const style = await bundleEntry("src/style/page.css");
const script = await bundleEntry("src/main.tsx", {
  VERSION: version,
  WORKER_SOURCE: await bundleEntry("src/worker/main.ts"),
  WASM_GZIP_BASE64: gzipSync(readFileSync(wasmPath), { level: 9 }).toString("base64"),
});

// Nothing may be fetched or sent, and no script but this one may run. The worker inherits this.
const policy = [
  "default-src 'none'",
  `script-src ${formatHashSource(script)} 'wasm-unsafe-eval'`,
  `style-src ${formatHashSource(style)}`,
  "worker-src blob:",
  "img-src blob: data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const parts: Record<string, string> = {
  policy: policy.join("; "),
  icon: `data:image/svg+xml;base64,${readFileSync("src/style/logo.svg", "base64")}`,
  style: `<style>${style}</style>`,
  script: `<script>${script}</script>`,
  notices: formatNotices(inputs, readFileSync(licencesPath, "utf8")),
};
const template = readFileSync("src/index.html", "utf8");
mkdirSync(dirname(pagePath), { recursive: true });
writeFileSync(
  pagePath,
  template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => parts[name] ?? placeholder),
);
