import { type ComponentProps, type ReactNode, useId } from "react";

type Control<Value> = { label: string; hint?: ReactNode; value: Value; onChange: (value: Value) => void };

type InputProps<Value> = Control<Value> & Omit<ComponentProps<"input">, "value" | "onChange">;

type FieldProps = {
  label: string;
  hint?: ReactNode;
  children: (ids: { id: string; "aria-describedby"?: string }) => ReactNode;
};

function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  const hintId = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? hintId : undefined })}
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

export function TextField({ label, hint, onChange, ...input }: InputProps<string>) {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input {...ids} {...input} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

/** A whole number, from 0 unless told otherwise. An empty field is NaN, which `required` keeps from being sent. */
export function NumberField({ value, onChange, ...field }: InputProps<number>) {
  return (
    <TextField
      type="number"
      required
      min={0}
      max={1_000_000_000}
      {...field}
      value={Number.isNaN(value) ? "" : String(value)}
      onChange={(text) => onChange(text === "" ? Number.NaN : Number(text))}
    />
  );
}

type SelectProps<Value> = Control<Value> & {
  options: readonly Value[];
  nameOf: (option: Value) => string;
  disabled?: boolean;
};

export function SelectField<Value extends string | number>(props: SelectProps<Value>) {
  const { label, hint, options, nameOf, onChange, ...select } = props;
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <select {...ids} {...select} onChange={(event) => onChange(options[event.target.selectedIndex] as Value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {nameOf(option)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

type CheckboxProps = { label: string; checked: boolean; onChange: (checked: boolean) => void };

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
