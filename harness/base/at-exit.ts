const duties = new Set<() => void>();

export function runDuties(): void {
  const due = [...duties].reverse();
  duties.clear();
  for (const duty of due) duty();
}

/** Runs `duty` when the process exits, unless the returned function has called it off. */
export function atExit(duty: () => void): () => void {
  if (duties.size === 0) process.on("exit", runDuties);
  duties.add(duty);
  return () => {
    duties.delete(duty);
    if (duties.size === 0) process.off("exit", runDuties);
  };
}
