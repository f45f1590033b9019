import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const DONE = [{ type: "text", text: "Done." }];

const makeId = (prefix) => `${prefix}_${randomUUID().slice(0, 8)}`;
const STALLING = "toolu_stall";

export const callTool = (name, input) => ({ type: "tool_use", id: makeId("toolu"), name, input });

/** A call that does nothing but make the host send another request. It has no place among the results. */
export const stall = () => ({ type: "tool_use", id: makeId(STALLING), name: "stall", input: { at: Date.now() } });

/**
 * A stand-in for the Messages API on loopback. `answer` is given each request, and returns the blocks of the reply or
 * an error as `{ status, type, message }`.
 */
export async function startModel(answer = () => DONE) {
  const requests = [];
  const faults = [];
  const server = http.createServer(async (incoming, response) => {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const { pathname } = new URL(incoming.url, "http://127.0.0.1");
    if (pathname === "/v1/messages/count_tokens") return send(200, { input_tokens: 1 });
    if (pathname !== "/v1/messages") return send(404, {});
    try {
      const request = await json(incoming);
      requests.push(request);
      const reply = await answer(request);
      if (!Array.isArray(reply)) send(reply.status, { type: "error", error: { ...reply, status: undefined } });
      else if (request.stream) stream(response, toMessage(request, reply));
      else send(200, toMessage(request, reply));
    } catch (fault) {
      faults.push(fault);
      send(400, { type: "error", error: { type: "invalid_request_error", message: String(fault) } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (faults.length > 0) throw faults[0];
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function toMessage({ model }, content) {
  return {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
    usage: { input_tokens: 100, output_tokens: 20 },
  };
}

function stream(response, message) {
  const emit = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  emit("message_start", { message: { ...message, content: [], stop_reason: null } });
  for (const [index, block] of message.content.entries()) {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    emit("content_block_start", { index, content_block: { ...block, ...empty } });
    emit("content_block_delta", { index, delta });
    emit("content_block_stop", { index });
  }
  emit("message_delta", { delta: { stop_reason: message.stop_reason }, usage: message.usage });
  emit("message_stop", {});
  response.end();
}

/** All the text in a message's content, or in a list of messages. */
export function readText(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(readText).join("\n");
  return value ? readText(value.text ?? value.content) : "";
}

/** What the host has answered to the model's tool calls so far. */
export function readResults({ messages }) {
  return messages
    .flatMap(({ content }) => content)
    .filter(({ type, tool_use_id: id }) => type === "tool_result" && !id.startsWith(STALLING))
    .map((result) => ({ isError: result.is_error === true, text: readText(result) }));
}
