import { ReachMember } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { useTranslate } from '../../../translations';
import { Hint, ServiceLink, Wrap } from '../../common';

export function ReachMemberName({
  member,
}: {
  member: ReachMember;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Wrap align="baseline" style={{ rowGap: 0 }}>
      <ServiceLink service={member.service} entityRef={member.entityRef} />
      <Hint>
        {t(`labels.role.${member.role}`)}
        {member.owner && ` · ${shortName(member.owner)}`}
      </Hint>
    </Wrap>
  );
}
