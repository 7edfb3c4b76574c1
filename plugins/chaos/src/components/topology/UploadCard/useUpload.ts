import { MAX_UPLOAD_BYTES } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { Upload } from '../../../api/ChaosApi';
import { Action, useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';

type Chosen = Pick<Upload, 'kind' | 'file' | 'hints'>;

export interface UploadState extends Action<[Chosen]> {
  /** The file that is being sent, or was sent last. Absent after a cancel. */
  current?: {
    kind: Upload['kind'];
    name: string;
    share: number;
    cancel(): void;
  };
}

export function useUpload(): UploadState {
  const t = useTranslate();
  const [current, setCurrent] = useState<UploadState['current']>();
  const action = useAction(async (api, { kind, file, hints }: Chosen) => {
    const controller = new AbortController();
    const onProgress = (share: number): void =>
      setCurrent({
        kind,
        name: file.name,
        share,
        cancel: () => controller.abort(),
      });
    onProgress(0);
    if (file.size > MAX_UPLOAD_BYTES) {
      throw new Error(
        t('topology.useUpload.itIsLargerThanGib', {
          limit: MAX_UPLOAD_BYTES / 1024 ** 3,
        }),
      );
    }
    try {
      await api.upload({
        kind,
        file,
        hints,
        onProgress,
        signal: controller.signal,
      });
    } catch (error) {
      if (!controller.signal.aborted) throw error;
      setCurrent(undefined);
    }
  });
  return { ...action, current };
}
