/** The claimant with the smallest priority among those that claim a part, and the earliest on a tie. −1 if none does. */
export function winnerOf<Claimant>(
  claimants: readonly Claimant[],
  priorityIfClaimed: (claimant: Claimant) => number | null,
): number {
  let winner = -1;
  let least = Number.POSITIVE_INFINITY;
  for (let index = 0; index < claimants.length; index++) {
    const priority = priorityIfClaimed(claimants[index]);
    if (priority !== null && priority < least) {
      winner = index;
      least = priority;
    }
  }
  return winner;
}
