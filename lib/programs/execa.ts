/** Only when a program is run. The command's bundle keeps it in a file of its own, which `import()` cannot take apart. */
export function loadExeca(): typeof import("execa") {
  return require("execa");
}
