export type * from '../compare/comparison';
