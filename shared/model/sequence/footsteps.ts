/** Asks for an event wherever a foot comes down. The events are worked out from the contacts, and never stored. */
export interface Footsteps {
  readonly name: string;
  /** Whether each foot's name is added to it, as in `FootstepLeft`. */
  readonly byFoot: boolean;
}

interface Stepping {
  readonly footsteps?: Footsteps;
}

/** For a sequence that is made from others: the footsteps of the first that has them, to be found from its own contacts. */
export function inheritedFootsteps(sources: readonly Stepping[]): Stepping {
  const footsteps = sources.find((source) => source.footsteps)?.footsteps;
  return footsteps ? { footsteps } : {};
}
