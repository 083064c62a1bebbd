// The guide, which tools/guide.ts turns from Markdown into HTML when the page is built.
import type { JSX } from "preact";
import { EXAMPLE_NAMES } from "../state/examples";
import { showExample } from "../state/actions";
import { showView } from "../state/navigation";
import en from "../text/guide.en.md";
import es from "../text/guide.es.md";
import fr from "../text/guide.fr.md";
import { language, strings } from "../text/language";

function openExample(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const name = EXAMPLE_NAMES.find((example) => link?.hash === `#example-${example}`);
  if (!name) return;
  event.preventDefault();
  showExample(name);
  showView("analyse");
}

export function GuideView(): JSX.Element {
  const { html, headings } = { fr, en, es }[language.value];
  return (
    <div class="guide">
      <nav aria-labelledby="contents">
        <p id="contents">{strings.value.contents}</p>
        <ol>
          {headings.map(({ id, text }) => (
            <li key={id}>
              <a href={`#${id}`}>{text}</a>
            </li>
          ))}
        </ol>
      </nav>
      <article>
        <h1>{strings.value.guideHeading}</h1>
        <div onClick={openExample} dangerouslySetInnerHTML={{ __html: html }} />
      </article>
    </div>
  );
}
