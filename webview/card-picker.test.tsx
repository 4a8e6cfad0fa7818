import { fireEvent, render, screen } from '@testing-library/preact';
import { expect, test, vi } from 'vitest';
import { CardPicker } from './card-picker';

const cards = [
  { id: 'c1', title: 'Create the schema' },
  { id: 'c2', title: 'Serve the API' },
];

test('typing narrows the cards, and Enter picks the first that is left', () => {
  const onPick = vi.fn();
  render(<CardPicker label="Add" icon="add" cards={() => cards} onPick={onPick} />);
  fireEvent.click(screen.getByText('Add'));
  const field = screen.getByText('Find a card by id or title');
  fireEvent.input(field, { target: { value: 'api' } });
  expect(screen.queryByText('Create the schema')).toBeNull();
  fireEvent.keyDown(field, { key: 'Enter' });
  expect(onPick.mock.calls).toEqual([['c2']]);
  expect(document.activeElement).toBe(screen.getByText('Add'));
});
