// Writes the built-in kinds' types from schemas/. With `--check` it only fails if they are out of date.

import { readFileSync, writeFileSync } from "node:fs";

import { compile } from "json-schema-to-typescript";
import { format, resolveConfig } from "prettier";

const KINDS = ["chores", "dungeon", "encounter"];

/**
 * Each part has a namespace, since a command and a view may mean different things by one name.
 * @param {string} kind
 * @param {string} file
 * @param {string} name
 */
async function typesOf(kind, file, name) {
  const schema = JSON.parse(readFileSync(new URL(`../../schemas/${kind}/${file}.json`, import.meta.url), "utf8"));
  const options = { additionalProperties: false, bannerComment: "", format: false, ignoreMinAndMaxItems: true };
  const types = await compile({ ...schema, title: name }, name, options);
  return `export type ${name} = ${file}.${name};\n\nexport namespace ${file} {\n${types}\n}\n`;
}

for (const kind of KINDS) {
  const file = new URL(`types/${kind}.d.ts`, import.meta.url);
  const parts = await Promise.all([typesOf(kind, "commands", "Command"), typesOf(kind, "view", "State")]);
  const source = [`// Generated from schemas/${kind} by \`npm run types\`. Do not edit.\n`, ...parts].join("\n");
  const text = await format(source, { ...(await resolveConfig(file)), parser: "typescript" });
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) {
    console.error(`clients/js/types/${kind}.d.ts is out of date. Run \`npm run types\`.`);
    process.exitCode = 1;
  }
}
