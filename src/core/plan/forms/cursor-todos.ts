import type { Form } from './form';

/** The `todos` in a Cursor plan's front matter are its tasks, whatever lists follow them. */
export const cursorTodos: Form = {
  series: ({ declared }) => (declared ? '' : undefined),
  weight: 100,
  innerRank: 9,
  outerRank: 10,
};
