export function run(): void {
  throw new Error("This command is not built yet.");
}
