/** With nobody left to review, the work goes on in Decide. */
export function reviewPath(agentId: string | undefined): string {
  return agentId ? `/review/${agentId}` : "/decide";
}
