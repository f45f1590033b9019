import { splitAddress } from "../loading/blocks";
import { findHandOffs } from "../loading/script";
import { quote } from "../parsing/strings";
import { each, RELAXED, scriptRules } from "./checks";
import { route, withConnection } from "./examples";
import { rewrite, shown } from "./queries";

export const connectionRules = scriptRules("Connections", [
  {
    id: "ASV-CON-001",
    severity: "blocking",
    summary: "A connection's route is incomplete",
    reason: "A route needs its type and its name. Without a message, which only warns, the hand-off is silent.",
    cure: "Set `outbound_route_type`, `outbound_route_name` and `escalation_message`.",
    failing: withConnection('outbound_route_type: "OmniChannelFlow"'),
    passing: withConnection(route()),
    check: (script, { strict }) =>
      each(findHandOffs(script), ({ entry: at, routeType, routeName, message }) => {
        if (routeType && !routeName) return { at, message: "The route has a type but no outbound_route_name." };
        if (routeName && !routeType) return { at, message: "The route has a name but no outbound_route_type." };
        if (routeName && !message) return { at, message: "The route has no escalation_message.", ...RELAXED };
        // A message alone compiles, and only the catalog objects to it.
        return strict && message && !routeName ? { at, message: "There is an escalation_message but no route." } : null;
      }),
  },
  {
    id: "ASV-CON-002",
    severity: "blocking",
    summary: "A route's name lacks flow://",
    reason: "Publishing finds the Flow by that prefix.",
    cure: "Write `flow://` before the Flow's API name.",
    failing: withConnection(route("To_Queue")),
    passing: withConnection(route()),
    check: (script) =>
      each(
        findHandOffs(script).flatMap(({ routeName }) => routeName ?? []),
        ({ entry: at, text }) => {
          if (splitAddress(text).scheme === "flow") return null;
          const bareName = /^\w+$/.test(text) ? at.value : null;
          const fix = bareName ? rewrite(script, bareName, quote(`flow://${text}`), "Add flow://") : undefined;
          return { at, message: `${shown(text)} does not start with flow://.`, fix };
        },
      ),
  },
  {
    id: "ASV-CON-003",
    severity: "warning",
    summary: "A route's type is not OmniChannelFlow",
    reason: "It is the one type known to hand a conversation over.",
    cure: "Route through an Omni-Channel Flow, and set the type to `OmniChannelFlow`.",
    failing: withConnection(route("flow://To_Queue", "Queue")),
    passing: withConnection(route()),
    check: (script) =>
      each(
        findHandOffs(script).flatMap(({ routeType }) => routeType ?? []),
        ({ entry: at, text }) =>
          text === "OmniChannelFlow" ? null : { at, message: `The type is ${shown(text)}, not OmniChannelFlow.` },
      ),
  },
]);
