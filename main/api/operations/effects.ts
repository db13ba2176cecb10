import { effectsOptions } from '../../analyses/effects/effects.ts';
import { formFor } from '../../analyses/effects/form.ts';
import { query } from '../operation.ts';

export const form = query(
  effectsOptions,
  (options, { study }) => formFor(study, options),
  () => 'estimating',
);
