// A sticky bar with links to the sections of a report, and its estimate once that scrolls away.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { strings } from "../../text/language";
import type { ParsedReport } from "./fragment";
import { expandSection } from "./Report";

const LINKED_SECTIONS = ["results", "differences", "figures", "paper", "steps"];

function scrollToSection(kind: string): void {
  expandSection(kind);
  // The page is tall enough to scroll only after the section has expanded.
  requestAnimationFrame(() => {
    const section = document.querySelector<HTMLElement>(`.result .${kind}`);
    section?.focus({ preventScroll: true });
    section?.scrollIntoView();
  });
}

function useIsAnswerAboveViewport(): boolean {
  const [isAbove, setIsAbove] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsAbove(!entries.at(-1)?.isIntersecting),
      // From below the bar to far under the window, so that only leaving by the top counts.
      { rootMargin: "-64px 0px 1000% 0px" },
    );
    const answer = document.querySelector(".report .value");
    if (answer) observer.observe(answer);
    return () => observer.disconnect();
  }, []);
  return isAbove;
}

export function ReportNavigation({ report }: { report: ParsedReport }): JSX.Element {
  const isAnswerAbove = useIsAnswerAboveViewport();
  const links = [
    ...report.sections.filter(({ kind }) => LINKED_SECTIONS.includes(kind)),
    { kind: "downloads", title: strings.value.save },
  ];
  return (
    <nav class="report-navigation" aria-label={strings.value.reportSections}>
      {isAnswerAbove && report.value && (
        <button type="button" class="estimate" onClick={() => scrollToSection("answer")}>
          {report.value}
        </button>
      )}
      {links.map(({ kind, title }) => (
        <button key={kind} type="button" onClick={() => scrollToSection(kind)}>
          {title}
        </button>
      ))}
    </nav>
  );
}
