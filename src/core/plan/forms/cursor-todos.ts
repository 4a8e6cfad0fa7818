import type { Form } from './form';

/** The `todos` in a Cursor plan's front matter. They are the tasks, whatever lists the text below them has. */
export const cursorTodos: Form = {
  series: ({ declared }) => (declared ? '' : undefined),
  weight: 100,
  claim: 9,
  hold: 10,
};
