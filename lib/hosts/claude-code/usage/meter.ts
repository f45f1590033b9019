import { z } from "zod";
import { sumOf } from "@/lib/model/base/collections";
import { isRecord } from "@/lib/model/base/json";
import type { UsageRecord } from "@/lib/model/usage";
import { labelIn } from "@/lib/usage/fields";
import { parseTime } from "@/lib/usage/time";
import { blocksIn, type Fields, messageIn } from "./record";

export const meterSchema = z.object({
  /** Tokens by message id, for the messages that may yet get another line; and the sum of all before them. */
  messages: z.array(z.tuple([z.string(), z.number()])),
  earlierTokens: z.number(),
  model: z.string().optional(),
  /** A turn runs from a prompt to the last reply before the next. Its times are kept as they were written. */
  turnStart: z.string().optional(),
  lastReply: z.string().optional(),
  earlierTurnsMs: z.number(),
  isWaiting: z.boolean(),
});
type MeterState = z.infer<typeof meterSchema>;

/** Adds up what one subagent's transcript cost. */
export interface Meter {
  /** Whether the next record may be a prompt. Otherwise only replies need be taken. */
  isWaiting(): boolean;
  take(record: Fields): void;
  checkpoint(): MeterState;
  sumUp(): Pick<UsageRecord, "tokens" | "model" | "durationMs">;
}

const TOKEN_FIELDS = ["input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
const MESSAGES_KEPT = 4;
/** Stands for the model in a reply that the host wrote itself, such as an error. */
const NO_MODEL = "<synthetic>";

export function meterRun(saved: MeterState | undefined): Meter {
  const state = saved ?? { messages: [], earlierTokens: 0, earlierTurnsMs: 0, isWaiting: true };
  const messages = new Map(state.messages);

  function measureTurn(): number {
    const [from, to] = [parseTime(state.turnStart), parseTime(state.lastReply)];
    return from === null || to === null ? 0 : Math.max(0, to - from);
  }

  /** The time for which an agent waits to be continued is not its own. */
  function takePrompt(time: string | undefined): void {
    state.earlierTurnsMs += measureTurn();
    state.turnStart = time;
    state.lastReply = undefined;
    state.isWaiting = false;
  }

  /** Each block of a message has a line of its own, which repeats the usage so far. */
  function takeReply(message: Fields, time: string | undefined): void {
    const { usage } = message;
    const id = labelIn(message.id);
    if (id === undefined || !isRecord(usage)) return;
    const tokens = sumOf(TOKEN_FIELDS, (field) => (Number.isSafeInteger(usage[field]) ? Number(usage[field]) : 0));
    messages.set(id, Math.max(tokens, messages.get(id) ?? 0));
    if (message.model !== NO_MODEL) state.model = labelIn(message.model) ?? state.model;
    state.turnStart ??= time;
    state.lastReply = time ?? state.lastReply;
    state.isWaiting = !blocksIn(message).some((block) => block.type === "tool_use");
  }

  return {
    isWaiting: () => state.isWaiting,
    take(record): void {
      const time = labelIn(record.timestamp);
      if (record.type === "user" && state.isWaiting) takePrompt(time);
      else takeReply(messageIn(record, "assistant"), time);
    },
    checkpoint(): MeterState {
      const all = [...messages];
      const earlierTokens = state.earlierTokens + sumOf(all.slice(0, -MESSAGES_KEPT), ([, tokens]) => tokens);
      return { ...state, messages: all.slice(-MESSAGES_KEPT), earlierTokens };
    },
    sumUp: () => ({
      tokens: messages.size > 0 ? state.earlierTokens + sumOf(messages.values(), (each) => each) : null,
      model: state.model,
      durationMs: state.earlierTurnsMs + measureTurn() || null,
    }),
  };
}
