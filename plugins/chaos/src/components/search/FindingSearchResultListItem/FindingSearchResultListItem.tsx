import { Link } from '@backstage/core-components';
import { HighlightedSearchResultText } from '@backstage/plugin-search-react';
import { Box, Chip, ListItemIcon, ListItemText } from '@material-ui/core';
import { ReactNode } from 'react';
import { shortName } from '../../../format/words';
import { useTranslate } from '../../../translations';
import { ChaosIcon } from '../../common/ChaosIcon';

export interface FindingSearchResultListItemProps {
  result?: {
    title: string;
    text: string;
    location: string;
    service?: string;
    owner?: string;
    environment?: string;
    status?: string;
  };
  highlight?: {
    preTag: string;
    postTag: string;
    fields: Record<string, string>;
  };
}

const THREE_LINES = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 3,
  overflow: 'hidden',
} as const;

/** It is drawn with Material UI, as the results beside it are. */
export function FindingSearchResultListItem({
  result,
  highlight,
}: FindingSearchResultListItemProps): JSX.Element | null {
  const t = useTranslate();
  if (!result) return null;
  const { service, owner, environment, status } = result;
  const marked = (field: 'title' | 'text'): ReactNode =>
    highlight?.fields[field] ? (
      <HighlightedSearchResultText
        {...highlight}
        text={highlight.fields[field]}
      />
    ) : (
      result[field]
    );
  const labels = [
    status === 'open' && t('search.result.open'),
    status === 'accepted' && t('search.result.accepted'),
    service &&
      environment &&
      t('search.result.serviceIn', { service, environment }),
    owner && t('search.result.owner', { owner: shortName(owner) }),
  ].flatMap(label => label || []);
  return (
    <Box display="flex" minWidth={0}>
      <ListItemIcon>
        <ChaosIcon />
      </ListItemIcon>
      <Box minWidth={0} style={{ overflowWrap: 'anywhere' }}>
        <ListItemText
          primary={
            <Link noTrack to={result.location}>
              {marked('title')}
            </Link>
          }
          primaryTypographyProps={{ variant: 'h6' }}
          secondary={marked('text')}
          secondaryTypographyProps={{ style: THREE_LINES }}
        />
        <Box mt={2}>
          {labels.map(label => (
            <Chip key={label} label={label} size="small" />
          ))}
        </Box>
      </Box>
    </Box>
  );
}
