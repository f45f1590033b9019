import type { Example } from "@/lib/model/agents/finding";

/** The file is printed when it is read. Every command loads the rules, and few show their examples. */
export function deferExample(path: string, print: () => string): Example {
  return Object.defineProperty({}, path, { get: print, enumerable: true });
}

/** Unlike a spread, it prints no deferred file. */
export function joinExamples(first: Example, second: Example): Example {
  const files = { ...Object.getOwnPropertyDescriptors(first), ...Object.getOwnPropertyDescriptors(second) };
  return Object.defineProperties({}, files);
}
