import type { LaunchTarget } from "./targets";

const PLACEHOLDER =
  /^(?:(?:my|your|some|other|another|custom|example|sample|new|target|specific|appropriate|relevant)[-_][\w-]+|[\w-]*[-_](?:name|type|id)|(?:sub-?)?agent(?:[-_]?\w)?|name|type|string|foo|bar|baz|x+|\w+-[a-cx-z\d])$|^(?:plugin|namespace|my-plugin|plugin-name):/i;
const INTRODUCES_EXAMPLE = /\b(?:e\.g\.|for example|for instance|such as|like)\W[^.]*$|例[:：え如]/i;
const MAY_BE_ABSENT =
  /\b(?:if|when|where|unless)\b[^;]{0,80}\b(?:exists?|present|available|installed|defined|configured)\b/i;
const TEACHING_HEADING = /\b(?:examples?|tutorials?|samples?|anti-?patterns?)\b|示例/i;
const LABELS_SAMPLE =
  /^\W*(?:(?:BAD|GOOD|WRONG|RIGHT)\b|(?:Bad|Good|Wrong|Incorrect|Correct|Example|For example)\b[^:\n]{0,30}:)|❌/m;
const TEACHING_FILE =
  /[\\/](?:examples?|tutorials?|samples?|tests?|__tests__|fixtures|evals?)[\\/.][^\\/]*$|\.(?:test|spec|example)\.\w+$/i;

/** Whether a launch only shows how one is written. */
export function isIllustration({ name, sentence, heading, above }: LaunchTarget, file: string): boolean {
  return (
    PLACEHOLDER.test(name) ||
    INTRODUCES_EXAMPLE.test(sentence.before) ||
    TEACHING_HEADING.test(heading) ||
    LABELS_SAMPLE.test(above) ||
    TEACHING_FILE.test(file)
  );
}

export function allowsAbsence({ sentence }: LaunchTarget): boolean {
  return MAY_BE_ABSENT.test(`${sentence.before} ${sentence.after}`);
}
