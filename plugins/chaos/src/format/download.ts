/** Hands text or bytes to the browser as a file to save. */
export function download(fileName: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([content], { type: 'application/octet-stream' }),
  );
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
