import type { Page } from '@playwright/test';

export function checklistOf(page: Page) {
  return page.getByRole('region', { name: 'Checklist', exact: true });
}

/** A step's card, opened. */
export async function openStep(page: Page, title: string) {
  const step = checklistOf(page).getByRole('article', { name: title });
  const head = step.getByRole('button').first();
  if ((await head.getAttribute('aria-expanded')) === 'false') await head.click();
  return step;
}
