// The layout that analysing and planning share: a heading, a form, and the result beside it.
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Runner } from "../state/runner";
import { strings } from "../text/language";
import { ERROR_ID, revealElement } from "./ErrorBox";
import { Icon } from "./Icon";
import { type ParsedReport, parseReport } from "./result/fragment";
import { RESULT_ID, ResultPanel, type ResultPanelProps } from "./result/ResultPanel";
import { useResizeObserver } from "./useResizeObserver";

interface Props extends Omit<ResultPanelProps, "report"> {
  heading: string;
  lead: string;
  children: ComponentChildren;
}

function useReport({ response, status }: Runner): ParsedReport | null {
  // The last report must not be mistaken for that of the data being read.
  const fragment = status.value === "slow" ? null : response.value?.fragment;
  return useMemo(() => (fragment ? parseReport(fragment) : null), [fragment]);
}

/** Announces each new result, and on a narrow screen keeps it visible below the form. */
function StatusBar({
  runner,
  report,
}: {
  runner: Runner;
  report: ParsedReport | null;
}): JSX.Element {
  const text = strings.value;
  const isSlow = runner.status.value === "slow";
  const hasError = !isSlow && Boolean(runner.response.value?.error);
  const detail = isSlow ? text.computing : report?.verdict;
  const revealResult = (): void =>
    hasError ? revealElement(ERROR_ID) : document.getElementById(RESULT_ID)?.scrollIntoView();
  return (
    <>
      <p class="visually-hidden" role="status">
        {report?.value} {detail}
      </p>
      {(isSlow || hasError || report) && (
        <button
          type="button"
          class={hasError ? "status-bar invalid" : "status-bar"}
          onClick={revealResult}
        >
          <strong>{hasError ? text.errorHeading : report?.value}</strong> <span>{detail}</span>
          <Icon name={hasError ? "alert" : "down"} />
        </button>
      )}
    </>
  );
}

export function FormLayout({ heading, lead, children, ...result }: Props): JSX.Element {
  const report = useReport(result.runner);
  // The style sheet needs the form's height to decide where it sticks.
  const form = useResizeObserver<HTMLDivElement>((element) =>
    element.style.setProperty("--height", `${element.offsetHeight}px`),
  );
  return (
    <>
      <div class="introduction">
        <h1>{heading}</h1>
        <p>{lead}</p>
        <p class="privacy">
          <Icon name="lock" />
          {strings.value.privacy}
        </p>
      </div>
      <div class="form-layout">
        <div class="inputs" ref={form}>
          {children}
          <StatusBar runner={result.runner} report={report} />
        </div>
        <ResultPanel {...result} report={report} />
      </div>
    </>
  );
}
