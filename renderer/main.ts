import './ui/base.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { showError } from './app/notices.svelte';

window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  showError(event.reason);
});

mount(App, { target: document.body });
