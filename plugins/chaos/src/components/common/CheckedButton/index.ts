export { CheckedButton } from './CheckedButton';
