// The library's option table in each language, from which the forms are built.
import { computed, signal } from "@preact/signals";
import { type Command, type Language, LANGUAGES, type OptionDescription } from "../protocol";
import { language } from "../text/language";
import { WorkerClient } from "./workerClient";

const tables = signal<Partial<Record<Language, OptionDescription[]>>>({});
const table = computed(() => tables.value[language.value] ?? []);

export async function loadOptionTables(): Promise<void> {
  const client = new WorkerClient();
  for (const code of LANGUAGES)
    tables.value = { ...tables.value, [code]: await client.call("describeOptions", code) };
  client.terminate();
}

export function listOptions(command: Command): OptionDescription[] {
  return table.value.filter(({ commands }) => commands.includes(command));
}

/** The option called `name`, if it applies to `command` or no command is given. */
export function findOption(name: string, command?: Command): OptionDescription | undefined {
  return table.value.find(
    (option) => option.name === name && (!command || option.commands.includes(command)),
  );
}
