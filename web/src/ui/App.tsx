import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LANGUAGES } from "../protocol";
import { scrollTarget, selectLanguage, view, VIEWS } from "../state/navigation";
import { language, LANGUAGE_NAMES, strings } from "../text/language";
import { AnalyseView } from "./AnalyseView";
import { GuideView } from "./GuideView";
import { Icon } from "./Icon";
import { DownloadPageButton } from "./DownloadPageButton";
import { PlanView } from "./PlanView";
import { isDraggingFiles } from "./windowEvents";

declare const VERSION: string;

function Header(): JSX.Element {
  const text = strings.value;
  return (
    <header class="site-header">
      <a class="skip" href="#content">
        {text.skipToContent}
      </a>
      <span class="brand" translate={false}>
        <i />
        Accord
      </span>
      <nav aria-label={text.navigation}>
        {VIEWS.map((name) => (
          <a key={name} href={`#${name}`} aria-current={name === view.value ? "page" : undefined}>
            {text.views[name]}
          </a>
        ))}
      </nav>
      <div class="languages" role="group" aria-label={text.language}>
        {LANGUAGES.map((code) => (
          <button
            key={code}
            type="button"
            lang={code}
            title={LANGUAGE_NAMES[code]}
            aria-pressed={code === language.value}
            onClick={() => selectLanguage(code)}
          >
            {code.toUpperCase()}
            <span class="visually-hidden"> {LANGUAGE_NAMES[code]}</span>
          </button>
        ))}
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const current = view.value;
  const target = scrollTarget.value;
  const main = useRef<HTMLElement>(null);
  const previous = useRef(current);
  useLayoutEffect(() => {
    // Another view acts as another page, so the keyboard focus moves to its start.
    if (previous.current !== current) main.current?.focus({ preventScroll: true });
    previous.current = current;
    const anchor = document.getElementById(location.hash.slice(1));
    if (target.offset === undefined && anchor) anchor.scrollIntoView();
    else scrollTo(0, target.offset ?? 0);
  }, [current, target]);
  const View = { analyse: AnalyseView, plan: PlanView, guide: GuideView }[current];
  return (
    <>
      <Header />
      <main id="content" tabIndex={-1} ref={main}>
        <View />
        {isDraggingFiles.value && (
          <div class="drop-overlay">
            <Icon name="open" />
            {strings.value.dropHere}
          </div>
        )}
      </main>
      <footer>
        <p>
          Accord {VERSION} <span>· {strings.value.footer}</span>
        </p>
        <DownloadPageButton />
      </footer>
    </>
  );
}
