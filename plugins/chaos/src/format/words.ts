import { Translate } from '../translations';
import { labels } from '../translations/messages/labels';

/** What was stored may name a fault that this release does not know. */
export function faultLabel(t: Translate, type: string): string {
  return type in labels.fault
    ? t(`labels.fault.${type as keyof typeof labels.fault}`)
    : type;
}

/** `group:default/payments` as "payments". Other namespaces stay. */
export function shortName(entityRef: string): string {
  return entityRef.replace(/^[^:/]+:/, '').replace(/^default\//, '');
}
