import topLevelDomains from 'tlds';

const OUTSIDE = new Set([...topLevelDomains, 'example', 'invalid']);
/** Top-level domains too, but after the name of one of our services they mean a namespace. */
const USUAL_NAMESPACE =
  /^(prod|shop|store|data|search|services|tools|media|analytics|security|storage|pay)$/;
const ENVIRONMENT_WORD =
  /(^|[-_.])((pre|non)?-?prod(uction)?|prd|live|stag(e|ing)|stg|dev(elop(ment)?)?|test(ing)?|qa|uat|perf|sandbox|canary|preview|pr-?\d+)(-?\d+)?(?=$|[-_.])/g;

export interface NameInNamespace {
  name: string;
  namespace: string;
}

export function withoutPort(host: string): string {
  return host.replace(/:\d+$/, '');
}

/** `cart.shop.svc.cluster.local:80`, or a pod's name before it. */
export function clusterHost(host: string): NameInNamespace | undefined {
  const [, name, namespace] =
    /^(?:[^.]+\.)??([^.]+)\.([^.]+)\.svc(?:\..*)?$/.exec(withoutPort(host)) ??
    [];
  return name ? { name, namespace } : undefined;
}

/** The two halves of `cart.shop`, which may as well be a name with a dot, or somebody's domain. */
export function halvesOf(host: string): NameInNamespace | undefined {
  const [, name, namespace] =
    /^([^.]+)\.([a-z][^.]*)$/.exec(withoutPort(host)) ?? [];
  return name ? { name, namespace } : undefined;
}

/** Whether `cart.WORD` is somebody's domain, unless a source knows the word as a namespace. */
export function isOutsideDomain(word: string): boolean {
  return OUTSIDE.has(word) && !USUAL_NAMESPACE.test(word);
}

/** What `shop-staging` and `shop-prod` have in common. Empty for `staging`. */
export function withoutEnvironment(namespace = ''): string {
  return namespace.replace(ENVIRONMENT_WORD, '').replace(/^[-_.]/, '');
}
