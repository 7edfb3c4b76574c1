import { Button } from '@backstage/ui';
import UploadIcon from '@material-ui/icons/Publish';
import { ChangeEvent, useRef } from 'react';

export function FileButton(props: {
  label: string;
  isMultiple?: boolean;
  onChoose(files: File[]): void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) props.onChoose([...target.files]);
    // Otherwise choosing the same file again would do nothing.
    target.value = '';
  }
  return (
    <>
      <Button variant="secondary" iconStart={<UploadIcon fontSize="small" />} onPress={() => input.current?.click()}>
        {props.label}
      </Button>
      <input ref={input} type="file" aria-label={props.label} hidden multiple={props.isMultiple} onChange={choose} />
    </>
  );
}
