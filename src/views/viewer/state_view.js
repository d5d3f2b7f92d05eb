// Shows a state: a grid on a canvas, or a list.
/* global palette, freshContext */
/* exported showState */

const MARKS = ['plain', 'given', 'chosen', 'wall'];
const STYLES = ['plain', 'chequered', 'boxes', 'coloured'];

function groundOf(state, index, colours) {
    const {mark, region, shaded} = state.entries[index];
    if (MARKS[mark] === 'wall') {
        return colours.wall;
    }
    if (STYLES[state.style] === 'coloured' && region) {
        return `hsla(${region * 137.5}, 75%, 55%, 0.55)`;
    }
    const odd = (Math.floor(index / state.columns) + index % state.columns) % 2;
    const dark = shaded || (STYLES[state.style] === 'chequered' && odd);
    return dark ? colours['dark-square'] : null;
}

function strokePath(context, colour, width, trace) {
    context.beginPath();
    trace();
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
}

function drawEdges(context, state, cell, corner, differs) {
    state.entries.forEach((entry, index) => {
        const [x, y] = corner(index);
        if (x && differs(entry, state.entries[index - 1])) {
            context.moveTo(x, y);
            context.lineTo(x, y + cell);
        }
        if (y && differs(entry, state.entries[index - state.columns])) {
            context.moveTo(x, y);
            context.lineTo(x + cell, y);
        }
    });
}

function drawLabels(context, state, cell, corner, colours) {
    const longest = state.entries.reduce((most, {label}) => Math.max(most, label.length), 1);
    const size = cell * Math.min(0.62, 1.1 / longest);
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    state.entries.forEach(({label, mark}, index) => {
        if (label && MARKS[mark] !== 'wall') {
            const [x, y] = corner(index);
            const tinted = MARKS[mark] === 'chosen' && STYLES[state.style] !== 'coloured';
            context.font =
                `${MARKS[mark] === 'given' ? 'bold ' : ''}${size}px system-ui, sans-serif`;
            context.fillStyle = tinted ? colours.branch : colours.ink;
            context.fillText(label, x + cell / 2, y + cell * 0.54, cell);
        }
    });
}

function drawGrid(canvas, state, marksChanges) {
    const colours = palette();
    const rows = state.entries.length / state.columns;
    const room = [canvas.parentElement.clientWidth - 28, Math.max(window.innerHeight * 0.45, 200)];
    const fitting = Math.min(room[0] / state.columns, room[1] / rows, 56);
    const cell = fitting > 2 ? Math.floor(fitting) : fitting;
    const [width, height] = [cell * state.columns, cell * rows];
    const corner = (i) => [i % state.columns * cell, Math.floor(i / state.columns) * cell];
    Object.assign(canvas.style, {width: `${width + 4}px`, height: `${height + 4}px`});
    const context = freshContext(canvas, width + 4, height + 4);
    context.translate(2, 2);
    context.fillStyle = colours.ground;
    context.fillRect(0, 0, width, height);
    state.entries.forEach((entry, index) => {
        const ground = groundOf(state, index, colours);
        if (ground) {
            context.fillStyle = ground;
            context.fillRect(...corner(index), cell, cell);
        }
    });
    if (cell >= 8) {
        strokePath(
            context, colours.rule, 0.5, () => drawEdges(context, state, cell, corner, () => true));
    }
    strokePath(context, colours.ink, 2, () => {
        context.rect(0, 0, width, height);
        if (['boxes', 'coloured'].includes(STYLES[state.style])) {
            drawEdges(context, state, cell, corner, (a, b) => a.region !== b.region);
        }
    });
    context.globalAlpha = 0.6;
    strokePath(context, colours.trail, Math.max(cell * 0.3, 1.5), () => {
        state.line.forEach((index) => context.lineTo(...corner(index).map((at) => at + cell / 2)));
    });
    context.globalAlpha = 1;
    if (cell >= 6) {
        drawLabels(context, state, cell, corner, colours);
    }
    strokePath(context, colours.trail, 2, () => {
        for (const index of marksChanges ? state.changed : []) {
            context.rect(...corner(index).map((at) => at + 1), cell - 2, cell - 2);
        }
    });
}

function showState(canvas, list, state, marksChanges) {
    canvas.hidden = !state.columns;
    list.hidden = !canvas.hidden;
    if (state.columns) {
        drawGrid(canvas, state, marksChanges);
        const cells = state.entries.slice(0, 400).map(({label}) => label || '.');
        canvas.setAttribute('aria-label', cells.join(' '));
        return;
    }
    list.textContent = '';
    for (const {label, mark} of state.entries) {
        list.append(Object.assign(
            document.createElement('li'), {textContent: label, className: MARKS[mark]}));
    }
}
