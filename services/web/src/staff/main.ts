import { mount } from 'svelte';
import { useCredentials } from '../api/http';
import '../styles/theme.css';
import '../styles/base.css';
import Console from './Console.svelte';
import './console.css';
import { useLanguage } from './language';
import { staff } from './session.svelte';

useLanguage();
useCredentials(staff);
mount(Console, { target: document.body });
