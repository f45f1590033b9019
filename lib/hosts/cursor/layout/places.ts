import path from "node:path";
import type { KitPlaces } from "@/lib/hosts/kit/homes";

export const PLUGIN_FOLDER = ".cursor-plugin";

export const places: KitPlaces = {
  sharedFolder: ".cursor",
  userFolder: {
    name: ".cursor",
    isLike: (_name, entries) => entries.includes(PLUGIN_FOLDER),
    locate: ({ cwd, home }) => path.resolve(cwd, home ?? "", ".cursor"),
  },
  agentFolders: ["agents"],
};
