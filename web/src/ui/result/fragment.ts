// The library's HTML report, split into sections. It is trusted: the library escapes every user's text.

export interface ReportSection {
  kind: string;
  title: string;
  /** The title's own element comes first. */
  blocks: Element[];
}

export interface ParsedReport {
  className: string | undefined;
  language: string | undefined;
  value: string;
  verdict: string;
  sections: ReportSection[];
}

/** Makes the first cell of each summary row a button, so that the keyboard can open its result. */
function addResultButtons(content: DocumentFragment): void {
  for (const cell of content.querySelectorAll("tr[data-result] > :first-child")) {
    if (!cell.textContent.trim()) continue;
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = cell.textContent;
    cell.replaceChildren(button);
  }
}

export function parseReport(fragment: string): ParsedReport {
  const template = document.createElement("template");
  template.innerHTML = fragment;
  const { content } = template;
  addResultButtons(content);
  const getText = (selector: string): string => content.querySelector(selector)?.textContent ?? "";
  return {
    className: content.querySelector("article")?.className,
    language: content.querySelector("article")?.lang,
    value: getText(".value"),
    verdict: getText(".verdict"),
    sections: Array.from(content.querySelectorAll("section"), (section) => ({
      kind: section.className,
      title: section.firstElementChild?.textContent ?? "",
      blocks: Array.from(section.children),
    })),
  };
}
