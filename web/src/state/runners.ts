// The two runners. Each has its own worker, so that planning never rereads a large file.
import { computed } from "@preact/signals";
import { detectStudy } from "./actions";
import { view } from "./navigation";
import { buildPlanRequest } from "./plan";
import { buildRequest } from "./requests";
import { Runner } from "./runner";
import { command, dataset } from "./store";

export const dataRunner = new Runner(
  computed(() => buildRequest(dataset.value, command.value)),
  detectStudy,
);

export const planRunner = new Runner(
  computed(() => (view.value === "plan" ? buildPlanRequest() : null)),
);
