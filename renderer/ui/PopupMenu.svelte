<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { popup } from './menu.svelte';

  const menu = $derived(popup.menu);

  function close(): void {
    menu?.anchor.focus();
    popup.menu = undefined;
  }
</script>

{#if menu}
  <DropdownMenu.Root open onOpenChange={close}>
    <DropdownMenu.Content
      class="popup-menu"
      aria-label="Actions"
      customAnchor={menu.anchor}
      align="start"
      sideOffset={4}
      collisionPadding={8}
      preventScroll={false}
    >
      {#each menu.items as { title, icon: Glyph, disabled, run } (title)}
        <DropdownMenu.Item {disabled} onSelect={run}>
          {#if Glyph}<Glyph size={14} aria-hidden="true" />{/if}
          {title}
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Root>
{/if}

<style>
  :global {
    .popup-menu {
      z-index: 20;
      min-width: 180px;
      max-height: 70vh;
      padding: var(--space-1);
      overflow: auto;
      border: 1px solid var(--border-strong);
      border-radius: 8px;
      background: var(--bg-raised);
      box-shadow: var(--shadow);
      outline: none;
    }

    .popup-menu [role='menuitem'] {
      display: flex;
      align-items: center;
      gap: var(--space-2);
      padding: var(--space-1) var(--space-2);
      border-radius: 4px;
      outline: none;
      cursor: pointer;
    }

    .popup-menu [data-highlighted] {
      background: var(--bg-selected);
    }

    .popup-menu [data-disabled] {
      opacity: 0.45;
    }
  }
</style>
