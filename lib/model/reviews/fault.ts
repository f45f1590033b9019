/** An opening that gives no cause. The next sentence does. */
const BARE_OPENING = /^(?:This agent does not load|[\w ]+ not load this agent)\.$/;

function splitSentences(message: string): string[] {
  return message.match(/(?:"[^"]*"|.)+?(?:\.(?=\s)|$)/gs) ?? [];
}

/** A finding's message without its advice, which follows the fault as a sentence of its own. */
export function stateFault(message: string): string {
  const [first = "", second = ""] = splitSentences(message);
  return BARE_OPENING.test(first) ? first + second : first;
}

/** The sentences that `stateFault` leaves out. */
export function listAdvice(message: string): string[] {
  return splitSentences(message.slice(stateFault(message).length)).map((sentence) => sentence.trim());
}
