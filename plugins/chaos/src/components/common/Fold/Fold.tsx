import { Accordion, AccordionPanel, AccordionTrigger } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

// The stock title is larger than the headings above it.
const useStyles = makeStyles({
  trigger: {
    '& span': { fontSize: 'var(--bui-font-size-3)', fontWeight: 'normal' },
  },
});

/** Detail that stays closed until someone asks for it. */
export function Fold({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <Accordion bg="neutral">
      <AccordionTrigger className={useStyles().trigger} title={title} />
      <AccordionPanel>{children}</AccordionPanel>
    </Accordion>
  );
}
