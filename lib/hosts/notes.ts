const NOTE_NAME = /^(_.*|readme.*|index|notes?|changelog|contributing|license|todo)$/i;

/** Whether a file in an agents folder is named like a README. `stem` is its name without the ending. */
export function isNamedAsNote(stem: string): boolean {
  return NOTE_NAME.test(stem) || /^[A-Z][A-Z_-]+$/.test(stem);
}

export function speaksToAnAgent(text: string): boolean {
  return /^(You are |You're |(name|description):)/im.test(text);
}
