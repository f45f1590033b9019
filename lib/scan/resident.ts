import { estimateTokenCount } from "tokenx";
import type { ResidentFile, ResidentItem } from "@/lib/model/agents/resident";
import { countWords } from "@/lib/model/base/text";

/** By path. Every previewed change is a scan, and none of them should count a long memory file again. */
const lastCounted = new Map<string, { sent: string; words: number; tokens: number }>();

export function measureResident({ text, ...file }: ResidentFile): ResidentItem {
  const sent = file.listingLine ?? text;
  const known = lastCounted.get(file.path);
  const counted = known?.sent === sent ? known : { sent, words: countWords(text), tokens: estimateTokenCount(sent) };
  lastCounted.set(file.path, counted);
  return { words: counted.words, tokens: counted.tokens, ...file };
}
