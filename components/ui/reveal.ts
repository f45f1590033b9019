/** A ref that scrolls its element into view as it appears. Being one stable function, it runs only then. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
