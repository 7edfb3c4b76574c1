import { ReachMember } from '@faultline/plugin-chaos-common';
import { shortName, toLabel } from '../../../format/words';
import { Hint, ServiceLink, Wrap } from '../../common';

export function ReachMemberName({
  member,
}: {
  member: ReachMember;
}): JSX.Element {
  return (
    <Wrap align="baseline" style={{ rowGap: 0 }}>
      <ServiceLink service={member.service} entityRef={member.entityRef} />
      <Hint>
        {toLabel(member.role)}
        {member.owner && ` · ${shortName(member.owner)}`}
      </Hint>
    </Wrap>
  );
}
