export const USER = "home/.claude";

/** Installs the plugin `kit@market`, holding `files`, as a hosted marketplace would. */
export function install(box, files, { version = "1", enabled = true, root = `${USER}/plugins`, projectPath } = {}) {
  const folder = `${root}/cache/market/kit/${version}`;
  for (const [file, text] of Object.entries(files)) box.write(`${folder}/${file}`, text);
  const entry = { scope: projectPath ? "project" : "user", projectPath, installPath: box.at(folder) };
  box.write(`${root}/installed_plugins.json`, JSON.stringify({ version: 2, plugins: { "kit@market": [entry] } }));
  box.write(`${USER}/settings.json`, `{\n\t"enabledPlugins": { "kit@market": ${enabled} }\n}\n`);
}
