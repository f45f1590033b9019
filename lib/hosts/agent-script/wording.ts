import type { Wording } from "@/lib/model/scanning/host-profile";

/** A block serves a customer's conversation, not a coding session, and scripting is what its language is for. */
export const wording: Wording = {
  paidIn: "routing",
  notChecked: "Org rules need --org and a working `sf`.",
  group: "bot",
  unsetModel: "the bot's own",
  launches: {
    one: "Transition",
    by: "in",
    does: { one: "leads to it", many: "lead to it" },
    reachedFrom: "Reached from",
    unreached: "No other block of this bot leads to it",
    otherwise: "",
    incoming: "What leads to it",
    outgoing: "Where it leads",
    noOutgoing: "It leads to no other block.",
  },
  review: {
    isScripted: true,
    headings: { resident: "Read when the bot routes", body: "Used once the conversation is here" },
    questions: {
      residency: {
        title: "Easy to route to?",
        asks: "Does this description send the right conversations here, in few words?",
        guidance:
          "The bot chooses among its own blocks by their descriptions. Name the requests that belong here, and those that belong next door.",
      },
      truthful: {
        title: "True to its instructions?",
        asks: "Do its instructions and actions deliver what the description offers?",
        guidance: "A customer who is routed here for something that no action can do gets a guess or a dead end.",
      },
      suppression: {
        title: "Tells what it should?",
        asks: "Do its instructions let it tell the customer everything relevant that it finds?",
        guidance:
          "Thresholds and caps in prompt text are taken literally, and real results go missing. Keeping private data back, or staying on topic, is a guardrail and no fault.",
      },
      constraint: {
        title: "Logic and prompt in their places?",
        asks: "Are its fixed rules written as logic, and its prompt text left for judgment?",
        guidance:
          "What must always hold belongs in `if`, `available when` or a transition, which the platform enforces. ALWAYS or NEVER in prompt text only asks the model.",
      },
      absorption: {
        title: "Needs a block of its own?",
        asks: "Does it do anything that Agentforce would not do without it?",
        guidance:
          "A block that only repeats the bot's system instructions, or only hands on to one other block, may be replaced by that instruction or transition.",
      },
      currency: {
        title: "Up to date?",
        asks: "Are the Flows, Apex classes, variables and blocks that it names still there?",
        guidance: "Names inside the file are checked. Flows and classes are looked up only with --org.",
      },
      uniqueness: {
        title: "The only one with this job?",
        asks: "Is it the only block of this bot that takes these requests?",
        guidance:
          "Blocks of other bots do not compete with it. A router and the blocks that it leads to do not overlap.",
      },
    },
    nothingFound: {
      constraint: "No shouted rules were found in its prompt text. Quieter ones take a reader.",
      absorption: "There is no list of Agentforce's own features to compare with, so this takes your knowledge.",
      currency: "Nothing stale was found in its text. Only the org knows whether its actions' targets exist.",
      uniqueness: "No block of this bot with a similar job was found. The search can miss one.",
    },
    challenges: {
      callers: "{place} leads to {name}. Would a conversation that takes that path be left with nowhere to go?",
      residency: "Does the bot need all {words} to route the right conversations to {name}?",
      truthful: "Would a customer who is routed to {name} by its description still get what they came for?",
      suppression: "Is the cited line a guardrail, such as one that keeps private data from the customer?",
      constraint: "Is the cited rule about tone or wording, which no condition or guard could enforce?",
      update: "Would {name} still publish and run as meant if this were left as it is?",
      merge: "Is there a typical conversation in {name} that {target} would handle worse after the merge?",
      mergeTools: "{target} is not offered {tools}. Is it kept from that on purpose, as behind a check of identity?",
      retire: "Do customers bring {name} a request, however rare, that no other block of this bot would take?",
    },
  },
};
