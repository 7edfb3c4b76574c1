/** Hands text to the browser as a file to save. */
export function download(fileName: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([text], { type: 'application/octet-stream' }),
  );
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
