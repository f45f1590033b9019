export const LIMITS = {
  definitionBytes: 1024 * 1024,
  /** Settings, manifests and the ledger. A host's own state grows far past a definition's size. */
  settingsBytes: 64 * 1024 * 1024,
  reasonCharacters: 10_000,
  definitions: 20_000,
  /** Files and folders looked at in one walk, so that a scan of a whole disk ends quickly. */
  walkEntries: 200_000,
  /** The search for references: one file, all of them, and how many files lead from one to the next. */
  searchedFileBytes: 4 * 1024 * 1024,
  searchedFiles: 50_000,
  searchedCharacters: 128 * 1024 * 1024,
  pointerDepth: 8,
  folderDepth: 32,
  nesting: 64,
  recordBytes: 64 * 1024 * 1024,
} as const;
