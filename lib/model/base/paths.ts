/** `~` for the home, and forward slashes. Plain string work, so that it also runs in the browser. */
export function displayPath(path: string, home: string | null): string {
  const inHome =
    home !== null && home.length > 1 && path.startsWith(home) && /^([\\/]|$)/.test(path.slice(home.length));
  const shown = inHome ? `~${path.slice(home.length)}` : path;
  return /^([A-Za-z]:|~)?\\/.test(shown) ? shown.replaceAll("\\", "/") : shown;
}
