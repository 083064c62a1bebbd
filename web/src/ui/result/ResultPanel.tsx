// The right-hand column: the report and its downloads, an error, or a placeholder.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Runner } from "../../state/runner";
import { strings } from "../../text/language";
import { Button, IconButton, setDisclosureOpen } from "../controls";
import { getVariableDisclosure } from "../form/VariablesPanel";
import { useResizeObserver } from "../useResizeObserver";
import { Downloads } from "./Downloads";
import type { ParsedReport } from "./fragment";
import { Placeholder, Progress } from "./Placeholder";
import { Report } from "./Report";
import { ReportNavigation } from "./ReportNavigation";

export const RESULT_ID = "result";

/** Below this panel width, in CSS pixels, figures are laid out for the panel instead of scaled. */
const NARROW_PANEL_WIDTH = 600;
const PANEL_PADDING = 36;
const FIGURE_WIDTH_STEP = 10;
const MIN_FIGURE_WIDTH = 280;

export interface ResultPanelProps {
  runner: Runner;
  report: ParsedReport | null;
  fileName: string;
  /** What to say and to offer while there is no input. */
  emptyHint: string;
  emptyAction?: ComponentChildren;
  /** The box for the response's error, if it has one. */
  error: ComponentChildren;
}

function computeFigureWidth(panelWidth: number): number | null {
  if (panelWidth === 0 || panelWidth >= NARROW_PANEL_WIDTH) return null;
  const steps = Math.floor((panelWidth - PANEL_PADDING) / FIGURE_WIDTH_STEP);
  return Math.max(MIN_FIGURE_WIDTH, steps * FIGURE_WIDTH_STEP);
}

/** The way back from one result of a study to its summary, and on to the adjacent results. */
function ResultPager({ runner }: { runner: Runner }): JSX.Element | null {
  const { resultIndex: index = null, resultCount = 0 } = runner.response.value ?? {};
  if (index === null) return null;
  const text = strings.value;
  const selectResult = (next: number | null) => () => (runner.resultIndex.value = next);
  return (
    <nav class="result-pager" aria-label={text.studyResults}>
      <Button variant="link" icon="left" onClick={selectResult(null)}>
        {text.backToSummary}
      </Button>
      <span>{text.resultPosition(index + 1, resultCount)}</span>
      <IconButton
        icon="left"
        label={text.previousResult}
        disabled={index === 0}
        onClick={selectResult(index - 1)}
      />
      <IconButton
        icon="right"
        label={text.nextResult}
        disabled={index === resultCount - 1}
        onClick={selectResult(index + 1)}
      />
    </nav>
  );
}

function ResultContent(props: ResultPanelProps): JSX.Element {
  const { runner, report, fileName, error } = props;
  const text = strings.value;
  if (report)
    return (
      <>
        <ReportNavigation key={runner.response.value?.resultIndex} report={report} />
        <Report report={report} onSelectResult={(index) => (runner.resultIndex.value = index)} />
        <Downloads runner={runner} fileName={fileName} />
      </>
    );
  if (runner.status.value === "slow") return <Progress runner={runner} />;
  if (runner.status.value === "cancelled")
    return (
      <Placeholder title={text.cancelled}>
        <Button onClick={() => runner.restart()}>{text.restart}</Button>
      </Placeholder>
    );
  if (error) return <Placeholder title={text.noResult}>{error}</Placeholder>;
  return (
    <Placeholder title={text.emptyHeading} hint={props.emptyHint}>
      {props.emptyAction}
    </Placeholder>
  );
}

export function ResultPanel(props: ResultPanelProps): JSX.Element {
  const { runner, report } = props;
  const status = runner.status.value;
  const panel = useResizeObserver<HTMLElement>(({ clientWidth }) => {
    runner.figureWidth.value = computeFigureWidth(clientWidth);
  });
  const { resultIndex = null, resultVariable = null } = runner.response.value ?? {};
  const previousIndex = useRef(resultIndex);
  // A result opens like a page: at its top, and with the focus, unless the form has that.
  useLayoutEffect(() => {
    if (
      previousIndex.current !== resultIndex &&
      !document.activeElement?.closest(".inputs, .result-pager")
    ) {
      panel.current?.focus({ preventScroll: true });
      if ((panel.current?.getBoundingClientRect().top ?? 0) < 0) panel.current?.scrollIntoView();
    }
    previousIndex.current = resultIndex;
    if (resultVariable !== null) setDisclosureOpen(getVariableDisclosure(resultVariable), true);
  }, [resultIndex, resultVariable]);
  return (
    <section
      id={RESULT_ID}
      ref={panel}
      tabIndex={-1}
      class={report ? "result" : "result empty"}
      aria-label={strings.value.result}
      aria-busy={status === "running" || status === "slow"}
    >
      <ResultPager runner={runner} />
      <ResultContent {...props} />
    </section>
  );
}
