import { ReachMember } from '@faultline/plugin-chaos-common';
import { shortName, toLabel } from '../../../format/words';
import { Hint, ServiceLink } from '../../common';

export function ReachMemberName({
  member,
}: {
  member: ReachMember;
}): JSX.Element {
  return (
    <>
      <ServiceLink service={member.service} entityRef={member.entityRef} />
      <Hint>
        {toLabel(member.role)}
        {member.owner && ` · ${shortName(member.owner)}`}
      </Hint>
    </>
  );
}
