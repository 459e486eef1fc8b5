/** The items, or none: for spreading into a plan the steps and topics that a scenario calls for. */
export function onlyIf<T>(holds: unknown, ...items: T[]): T[] {
  return holds ? items : [];
}
