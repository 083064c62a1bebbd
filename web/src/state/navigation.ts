// The current view and scroll position. Both follow the browser's history, so that Back works.
import { signal } from "@preact/signals";
import type { Language } from "../protocol";
import { language } from "../text/language";

export const VIEWS = ["analyse", "plan", "guide"] as const;
export type View = (typeof VIEWS)[number];

/** "#guide-3" is a heading of the guide. Other anchors name no view. */
function parseViewFromUrl(): View | undefined {
  return VIEWS.find((name) => (location.hash || "#analyse").startsWith(`#${name}`));
}

export const view = signal(parseViewFromUrl() ?? "analyse");

/** Where to scroll once `view` is rendered: a saved offset, or else the URL's anchor. */
export const scrollTarget = signal<{ offset?: number }>({});

/** Keyed by the identifier that each history entry holds as its state. */
const scrollOffsets = new Map<unknown, number>();
let entryId: unknown;
let isLanguageSelected = false;

/** The browser's own restoration would run before the view is rendered. */
history.scrollRestoration = "manual";

function updateHistoryEntry(): void {
  entryId = history.state ?? Math.random();
  const search = isLanguageSelected ? `?lang=${language.value}` : location.search;
  history.replaceState(entryId, "", location.pathname + search + location.hash);
}

function saveScrollOffset(): void {
  scrollOffsets.set(entryId, scrollY);
}

updateHistoryEntry();
// A link may scroll to its anchor before "popstate", so the offset is saved at the click.
addEventListener("click", saveScrollOffset, { capture: true });
// "hashchange" does not fire between two entries whose ?lang= differs.
addEventListener("popstate", () => {
  if (history.state !== null) saveScrollOffset();
  updateHistoryEntry();
  view.value = parseViewFromUrl() ?? view.value;
  scrollTarget.value = { offset: scrollOffsets.get(entryId) };
});

export function showView(name: View): void {
  if (name !== view.value) location.hash = name;
}

export function selectLanguage(code: Language): void {
  language.value = code;
  isLanguageSelected = true;
  updateHistoryEntry();
}
