import './valid-language.js';
import { render } from 'preact';
import 'uplot/dist/uPlot.min.css';
import { App } from './app.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/charts.css';
import './styles/code.css';
import './styles/devices.css';

render(<App />, document.body.appendChild(document.createElement('div')));
