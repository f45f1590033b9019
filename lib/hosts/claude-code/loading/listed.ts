import path from "node:path";
import { decodeText, nameEncoding } from "@/lib/documents/decode";
import { loadAgent, loadPluginAgent } from "./loader";

export function readListed(
  bytes: Uint8Array,
  file: string,
  plugin: string | null,
): { name: string; description: string } | null {
  const [text, encoding] = [decodeText(bytes), nameEncoding(bytes)];
  const subfolders = file.split("/").slice(0, -1);
  const { name, description, listingLine } = plugin
    ? loadPluginAgent(text, { plugin, subfolders, stem: path.posix.basename(file, ".md") }, encoding)
    : loadAgent(text, encoding);
  return name === null || listingLine === null ? null : { name, description };
}
