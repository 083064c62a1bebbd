// The page's entry point.
import { effect } from "@preact/signals";
import { render } from "preact";
import { loadOptionTables } from "./state/optionTable";
import { language, strings } from "./text/language";
import { App } from "./ui/App";
import { addWindowListeners } from "./ui/windowEvents";

const root = document.getElementById("page") ?? document.body;
// A copy made with the browser's Save holds what was then on screen.
root.replaceChildren();

effect(() => {
  document.documentElement.lang = language.value;
  document.title = strings.value.title;
});

loadOptionTables().then(
  () => {
    addWindowListeners();
    render(<App />, root);
  },
  (error: unknown) => {
    console.error(error);
    render(<p class="unsupported">{strings.value.unsupportedBrowser}</p>, root);
  },
);
