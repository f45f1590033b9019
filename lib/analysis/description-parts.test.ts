import { expect, it } from "vitest";
import { joinParts, splitDescription } from "./description-parts";

function shorten(description, name = "helper") {
  const parts = splitDescription(description, name);
  expect(joinParts(description, parts, parts)).toBe(description);
  return joinParts(
    description,
    parts,
    parts.filter(({ isKept }) => isKept),
  );
}

it.each([
  [
    "Expert Elm code reviewer specializing in ports, decoders, and views. Use after Elm changes. Not for CSS, HTML, or images.",
    "Elm code reviewer. Use after Elm changes. Not for CSS, HTML, or images.",
  ],
  [
    "Use this agent when a query is slow. Invoke this agent for indexes, plans, and locks. Masters every engine.",
    "Use when a query is slow.",
  ],
  [
    "Tidies the changelog before each release goes out. Checks order, groups, and links. Never commits.",
    "Tidies the changelog before each release goes out. Never commits.",
  ],
  [
    "Finds leaks in long-running services on any platform. It knows every allocator. Flaky cases go to test-fixer.",
    "Finds leaks in long-running services on any platform. Flaky cases go to test-fixer.",
  ],
  [
    "Plans a move between two of the big clouds.\n\nSkills:\n- Networks\n- Storage",
    "Plans a move between two of the big clouds.",
  ],
  ["Use when building shops requiring carts, taxes, and refunds.", "Use when building shops."],
  ["SQL を診断する。索引、結合、ロックに詳しい。遅いときに使う。", "SQL を診断する。遅いときに使う。"],
])("keeps what, when and when not: %s", (description, shorter) => {
  expect(shorten(description)).toBe(shorter);
});

it.each([
  "Developer specializing in Elm, Gleam, and Roc.",
  "Deploys the app. Unsuitable for hotfixes. Triggers: deploy, ship, release.",
  "Runs database migrations on staging. Production is off limits. Destructive, so confirm with the user first.",
  "Expert witness report writer for court cases. Use when a solicitor asks for a report.",
  "Senior care scheduler that plans home visits.",
  "Prices comprehensive insurance for small fleets.",
  "Resets the shared test database between two runs. Truncates users, orders, and logs. Bills by the minute.",
  "Reviews the plans of each Terraform run for drift. Deep scans take an hour. Handles Pulumi, CDK, and Bicep poorly.",
  "Reviews application code (except generated, vendored, or minified files) for bugs.",
  "Resets the test database — everyone on staging gets logged out for an hour.",
  "Moves rows between the two billing databases at night while maintaining the audit trail.",
  "Use after each commit. Checks names, links, and dates.",
  "Release specialist. Tags, signs, and uploads builds.",
  "Ports old programs (Fortran, Ada, Pascal) to Rust.",
  'Use when asked "why? what broke?" about a build.',
  "Reads the logs of a failed run and names the\nKubernetes pod at fault.",
])("leaves whole what it cannot cut safely: %s", (description) => {
  expect(shorten(description)).toBe(description);
});

it("keeps the only clause that names the agent's subject", () => {
  const description = "Builds message pipelines, including Kafka, queues, and retries.";
  expect(shorten(description)).toBe("Builds message pipelines.");
  expect(shorten(description, "kafka-expert")).toBe(description);
});
