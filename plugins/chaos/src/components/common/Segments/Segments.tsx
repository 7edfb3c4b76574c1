import { ToggleButton, ToggleButtonGroup } from '@backstage/ui';

/** One choice among a few. */
export function Segments<Id extends string>({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: { id: Id; label: string }[];
  value: Id | undefined;
  onChange(value: NoInfer<Id>): void;
}): JSX.Element {
  return (
    <ToggleButtonGroup
      aria-label={label}
      style={{ border: '1px solid var(--bui-border-2)', boxShadow: 'none' }}
      selectionMode="single"
      disallowEmptySelection
      selectedKeys={value ? [value] : []}
      onSelectionChange={([key]) => onChange(key as Id)}
    >
      {options.map(option => (
        <ToggleButton key={option.id} id={option.id}>
          {option.label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
