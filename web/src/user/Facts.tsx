/** Values by their names, side by side. Those that are empty are left out. */
export function Facts({ facts }: { facts: Record<string, string | number | null> }) {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
