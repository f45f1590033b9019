/** The comments in a piece of YAML that reads as `value`. A # within the value itself starts none. */
export function listYamlComments(yaml: string, value: unknown): string[] {
  if (!yaml.includes("#")) return [];
  const own = JSON.stringify(value) ?? "";
  return yaml.split("\n").flatMap((line) => {
    const rests = [...line.matchAll(/(?<!\S)#/g)].map(({ index }) => line.slice(index).trimEnd());
    // Up to a quote or a backslash, after which the written form and the value may differ.
    return rests.find((rest) => !own.includes(rest.split(/["'\\\t]/, 1)[0] ?? "")) ?? [];
  });
}
