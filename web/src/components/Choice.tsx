type Props<Value> = {
  label: string;
  options: readonly Value[];
  value: Value | undefined;
  nameOf: (option: Value) => string;
  onChange: (option: Value) => void;
};

/** A row of buttons, of which at most one is pressed. */
export function Choice<Value extends string>({ label, options, value, nameOf, onChange }: Props<Value>) {
  return (
    <fieldset className="choice" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {nameOf(option)}
        </button>
      ))}
    </fieldset>
  );
}
