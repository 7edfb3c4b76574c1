import { Accordion, AccordionPanel, AccordionTrigger } from '@backstage/ui';
import { ReactNode } from 'react';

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
      <AccordionTrigger title={title} />
      <AccordionPanel>{children}</AccordionPanel>
    </Accordion>
  );
}
