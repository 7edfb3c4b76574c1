/** How long a fault that begins now may last, in whole seconds. Throws where that is no time at all. */
export function secondsUntil(deadline: string): number {
  const seconds = Math.floor((Date.parse(deadline) - Date.now()) / 1000);
  if (!(seconds >= 1)) {
    throw new Error(
      `The fault's deadline, ${deadline}, has passed. Start the drill again.`,
    );
  }
  return seconds;
}
