// The library's report, with buttons beside its tables, figures and sentences.
import { signal } from "@preact/signals";
import { h, type JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { strings } from "../../text/language";
import { ActionButton } from "./ActionButton";
import { copyTable, copyText, createPngBlob, createSvgBlob, downloadFile } from "./exports";
import type { ParsedReport, ReportSection } from "./fragment";

/** A formula that would need to be smaller than this scrolls instead. */
const MIN_FORMULA_SCALE = 0.6;

/** Kept from one report to the next. */
const expandedSections = signal({ details: false, steps: false });

export function expandSection(kind: string, isExpanded = true): void {
  expandedSections.value = { ...expandedSections.value, [kind]: isExpanded };
}

function convertToVNode(element: Element): JSX.Element {
  const attributes = Array.from(element.attributes, ({ name, value }) => [name, value] as const);
  return h(element.localName, {
    ...Object.fromEntries(attributes),
    dangerouslySetInnerHTML: { __html: element.innerHTML },
  });
}

function FigureButtons({ figure }: { figure: HTMLElement }): JSX.Element | null {
  const { saveAs, saveFailed } = strings.value;
  const svg = figure.querySelector("svg");
  const name = `accord-${figure.dataset.name ?? "figure"}`;
  const renderButton = (format: string, createBlob: () => Blob | Promise<Blob>): JSX.Element => (
    <ActionButton
      icon="save"
      label={format}
      title={saveAs(format)}
      action={async () => downloadFile(`${name}.${format.toLowerCase()}`, await createBlob())}
      onFailure={() => saveFailed}
    />
  );
  return (
    svg && (
      <>
        {renderButton("SVG", () => createSvgBlob(svg))}
        {renderButton("PNG", () => createPngBlob(svg))}
      </>
    )
  );
}

function Block({ element }: { element: Element }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const isFigure = element.matches("figure[data-name]");
  // The parsed element itself is inserted: a figure has thousands of points, too many to parse twice.
  const insertElement = (): void => {
    if (!element.isEqualNode(container.current?.firstChild ?? null))
      container.current?.replaceChildren(element);
  };
  useLayoutEffect(() => {
    if (!isFigure || !container.current?.firstChild) insertElement();
  }, [element]);
  // A figure is replaced a frame later, so that the estimate does not wait for its drawing.
  useEffect(insertElement, [element]);
  const text = strings.value;
  // Where pages cannot use the clipboard, as on plain HTTP, the keyboard still copies a selection.
  const selectContent = (): string => {
    const content = container.current?.firstElementChild;
    if (content) getSelection()?.selectAllChildren(content);
    return text.copyManually;
  };
  const renderCopyButton = (action: () => Promise<void>, title?: string): JSX.Element => (
    <ActionButton
      icon="copy"
      label={text.copy}
      title={title}
      action={action}
      success={text.copied}
      onFailure={selectContent}
    />
  );
  const table = element.querySelector<HTMLTableElement>(":scope > table");
  let buttons: JSX.Element | undefined;
  if (table) buttons = renderCopyButton(() => copyTable(table), text.copyTable);
  else if (element.matches("blockquote")) buttons = renderCopyButton(() => copyText(element));
  else if (isFigure) buttons = <FigureButtons figure={element as HTMLElement} />;
  if (!buttons) return convertToVNode(element);
  return (
    <div class={table ? "with-tools above" : "with-tools"}>
      <div ref={container} />
      <div class="tools">{buttons}</div>
    </div>
  );
}

function renderBlocks(elements: Element[]): JSX.Element[] {
  return elements.map((element, index) => <Block key={index} element={element} />);
}

/** Shrinks each formula in `section` that has a fraction wider than the panel, which cannot wrap. */
function fitFormulas(section: HTMLElement | null): void {
  for (const formula of section?.querySelectorAll<HTMLElement>(".formula") ?? []) {
    formula.style.removeProperty("--scale");
    const ratio = formula.clientWidth / formula.scrollWidth;
    if (ratio < 1)
      formula.style.setProperty("--scale", String(Math.max(MIN_FORMULA_SCALE, 0.94 * ratio)));
  }
}

function Section({ kind, title, blocks }: ReportSection): JSX.Element {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => fitFormulas(section.current));
  if (kind !== "details" && kind !== "steps")
    return (
      <section class={kind} tabIndex={-1}>
        {renderBlocks(blocks)}
      </section>
    );
  const isExpanded = expandedSections.value[kind];
  return (
    <section class={`${kind} ${isExpanded ? "expanded" : "collapsed"}`} ref={section} tabIndex={-1}>
      <h2>
        <button
          type="button"
          aria-expanded={isExpanded}
          onClick={() => expandSection(kind, !isExpanded)}
        >
          {title}
        </button>
      </h2>
      {isExpanded && renderBlocks(blocks.slice(1))}
    </section>
  );
}

interface Props {
  report: ParsedReport;
  /** Receives the index of a result that is clicked in a study's summary table or forest plot. */
  onSelectResult: (index: number) => void;
}

export function Report({ report, onSelectResult }: Props): JSX.Element {
  const handleClick = ({ target }: MouseEvent): void => {
    const row = target instanceof Element ? target.closest("[data-result]") : null;
    // A drag that selects text also ends in a click.
    const isSelecting = getSelection()?.type === "Range" && !(target instanceof HTMLButtonElement);
    if (row && !isSelecting) onSelectResult(Number(row.getAttribute("data-result")));
  };
  return useMemo(
    () => (
      <article class={report.className} lang={report.language} onClick={handleClick}>
        {report.sections.map((section, index) => (
          <Section key={`${index} ${section.kind}`} {...section} />
        ))}
      </article>
    ),
    [report],
  );
}
