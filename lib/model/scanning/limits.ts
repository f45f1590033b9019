export const LIMITS = {
  definitionBytes: 1024 * 1024,
  /** Settings, manifests and the ledger. A host's own state grows far past a definition's size. */
  settingsBytes: 64 * 1024 * 1024,
  reasonCharacters: 10_000,
  definitions: 20_000,
  /** Files and folders looked at in one walk, so that a scan of a whole disk ends quickly. */
  walkEntries: 200_000,
  folderDepth: 32,
  nesting: 64,
  recordBytes: 64 * 1024 * 1024,
} as const;
