// Turns each guide from Markdown into HTML and a table of contents, at build time.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { marked } from "marked";

function compileGuide(markdown: string): string {
  const headings: { id: string; text: string }[] = [];
  const html = marked
    .parse(markdown, { async: false })
    .replace(/<h2>(.*?)<\/h2>/g, (_, text: string) => {
      const id = `guide-${headings.length + 1}`;
      headings.push({ id, text });
      return `<h2 id="${id}">${text}</h2>`;
    });
  return JSON.stringify({ html, headings });
}

export const guidePlugin: Plugin = {
  name: "guides",
  setup(build) {
    build.onLoad({ filter: /\.md$/ }, async ({ path }) => ({
      contents: compileGuide(await readFile(path, "utf8")),
      loader: "json",
    }));
  },
};
