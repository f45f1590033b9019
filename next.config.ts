import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  images: { unoptimized: true },
  poweredByHeader: false,
  // Over loopback, compression costs more time than it saves.
  compress: false,
  // `npm test` checks the types; a user's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  agentRules: false,
  experimental: {
    // They would not be shipped.
    turbopackSourceMaps: false,
    isrFlushToDisk: false,
    // The first page should not wait for the code of all the others.
    preloadEntriesOnStart: false,
    agentUpgrade: false,
    // A draft carries whole definitions, each of up to 1 MB.
    serverActions: { bodySizeLimit: "16mb" },
  },
};

export default config;
