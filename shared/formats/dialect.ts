/** `pbs` is OpenPBS and PBS Professional. The same number or flag differs between the two. */
export type Dialect = 'pbs' | 'torque';
