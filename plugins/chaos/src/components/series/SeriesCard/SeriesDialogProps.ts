export interface SeriesDialogProps {
  subject: { entityRef: string; environment?: string };
  onClose(): void;
}
