import { z } from "zod";
import { StocktakeError } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";

/** Of JSON. Even at a token for each character, as in Chinese, a page fits the 25,000 that some clients allow. */
const PAGE_CHARACTERS = 16_000;
/** JSON can spell one character with six, and a piece still has to fit a page. */
const PIECE = /[^\n]{0,2000}\n|[^\n]{1,2000}/gu;

export const pageInput = z
  .number()
  .int()
  .min(1)
  .default(1)
  .describe("From 1. Each reply says how many pages there are");

interface Page<Item> {
  page: number;
  pages: number;
  items: Item[];
}

export function takePage<Item>(items: readonly Item[], page: number): Page<Item> {
  const pages: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const size = JSON.stringify(item).length + 1;
    if (size > room) {
      pages.push([]);
      room = PAGE_CHARACTERS;
    }
    pages.at(-1)?.push(item);
    room -= size;
  }
  const count = Math.max(pages.length, 1);
  if (page > count)
    throw new StocktakeError("usage", `There is no page ${page}: the reply has ${plural(count, "page")}.`);
  return { page, pages: count, items: pages[page - 1] ?? [] };
}

/** Breaks between lines where it can. Joined in order, the pages give back the text. */
export function takeTextPage(text: string, page: number): Omit<Page<string>, "items"> & { text: string } {
  const { items, ...place } = takePage(text.match(PIECE) ?? [], page);
  return { ...place, text: items.join("") };
}
