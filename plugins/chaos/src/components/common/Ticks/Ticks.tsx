import { Checkbox } from '@backstage/ui';

/** Checkboxes in columns. The ticked ones are given in the order of the options. */
export function Ticks<Id extends string>({
  label,
  options,
  value,
  labelOf,
  columnWidth = 205,
  onChange,
}: {
  label: string;
  options: readonly Id[];
  value: Id[];
  labelOf(id: NoInfer<Id>): string;
  columnWidth?: number;
  onChange(value: Id[]): void;
}): JSX.Element {
  return (
    <div
      role="group"
      aria-label={label}
      style={{
        display: 'grid',
        gridTemplateColumns: `repeat(auto-fill, minmax(${columnWidth}px, 1fr))`,
        gap: 'var(--bui-space-2)',
        alignItems: 'start',
        overflowWrap: 'anywhere',
      }}
    >
      {options.map(id => (
        <Checkbox
          key={id}
          isSelected={value.includes(id)}
          onChange={isTicked =>
            onChange(
              options.filter(each =>
                each === id ? isTicked : value.includes(each),
              ),
            )
          }
        >
          {labelOf(id)}
        </Checkbox>
      ))}
    </div>
  );
}
