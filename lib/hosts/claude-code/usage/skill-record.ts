import { labelIn } from "@/lib/usage/fields";
import { asFields, blocksIn, type Call, type Fields, messageIn } from "./record";

/** The host starts the record with its own tags, so a prompt that merely quotes one does not count. */
const OPENS_WITH_TAG = /^\s*<(?:command-|skill-format>)/;
const COMMAND_NAME = /<command-name>(\/?)([^<]{1,256})<\/command-name>/;

/** The model's calls of the Skill tool, which runs commands too. */
export function findSkillCalls(record: Fields): Call[] {
  return blocksIn(messageIn(record, "assistant")).flatMap((block) => {
    if (block.type !== "tool_use" || block.name !== "Skill") return [];
    const id = labelIn(block.id);
    const name = labelIn(asFields(block.input).skill)?.replace(/^\//, "");
    return id && name ? { id, name } : [];
  });
}

/** A skill or command that the user typed, or that an agent's `skills:` loaded at its launch. */
export function findExpansion(record: Fields): { kind: "typed" | "preloaded"; name: string } | null {
  const message = messageIn(record, "user");
  const texts = [message.content, ...blocksIn(message).map((block) => block.text)];
  const text = texts.find((each): each is string => typeof each === "string" && OPENS_WITH_TAG.test(each)) ?? "";
  const [, slash, name] = COMMAND_NAME.exec(text) ?? [];
  if (!name) return null;
  if (slash) return { kind: "typed", name };
  // After the model's own call the same tags may come again, and that use is counted already.
  return text.includes("<skill-format>") && !record.sourceToolUseID ? { kind: "preloaded", name } : null;
}
