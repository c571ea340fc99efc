import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { modelProblems } from "../../sim/catalog/model-problems";
import { attempt, type Problem } from "./problem";
import type { Reader } from "./source";
import { readFields, textField } from "./yaml-fields";

export const SETTINGS_FILE = "course.yaml";

export interface Settings {
  id?: string;
  title?: string;
  lang: string;
  models?: unknown;
}

export function readSettings(folder: string, reader: Reader, problems: Problem[]): Settings {
  const path = join(folder, SETTINGS_FILE);
  if (!existsSync(path)) {
    const name = readdirSync(folder).find((name) => /^course\.ya?ml(\.txt)?$/i.test(name));
    const file = name && join(folder, name);
    if (file) problems.push({ file, line: 1, message: `Rename this file to ${SETTINGS_FILE}.` });
    return { lang: "en" };
  }

  const keys = ["id", "title", "lang", "models"] as const;
  const fields = attempt(problems, () => readFields(reader.text(path), keys, problems)) ?? {};
  const lang = textField(fields.lang, problems) ?? "en";
  if (fields.lang && !/^[a-z]{2,3}(-[a-z\d]{1,8})*$/i.test(lang)) {
    const message = `"${lang}" is not a language tag. Write one such as en, de or pt-BR.`;
    problems.push({ ...fields.lang.place, message });
  }
  const { models } = fields;
  const modelFaults = models ? modelProblems(models.value) : [];
  for (const { path, message } of modelFaults) problems.push({ ...models!.locate(path), message });
  return {
    id: textField(fields.id, problems),
    title: textField(fields.title, problems),
    lang,
    models: modelFaults.length === 0 ? models?.value : undefined,
  };
}
