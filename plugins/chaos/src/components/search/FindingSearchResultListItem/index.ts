export {
  FindingSearchResultListItem,
  type FindingSearchResultListItemProps,
} from './FindingSearchResultListItem';
