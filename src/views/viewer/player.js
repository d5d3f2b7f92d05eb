// The page: the present step, and the controls that change it.
/* global SOLUTION, PRUNED, readSearch, stateAt, showState, TreeView */

const element = (id) => document.getElementById(id);
const search = readSearch(JSON.parse(element('data').textContent));
const view = new TreeView(element('tree'), search);
const lastStep = search.steps.length - 1;
const solutions = search.nodes.filter((node) => node.kind === SOLUTION);
let now = 0;
let playing = null;  // the time that playing has reached
let frameRequested = false;

function describeStep({node, undo}) {
    if (undo) {
        return `Undo “${node.name}”${
            now === lastStep && search.whole ? '. The search is over.' : ''}`;
    }
    if (node.kind === PRUNED) {
        return `Refuse “${node.name}”: ${node.note}`;
    }
    const action = node.parent ? `Choose “${node.name}”` : 'Start';
    return node.kind === SOLUTION ? `${action}: solution ${solutions.indexOf(node) + 1}` : action;
}

function show() {
    const step = search.steps[now];
    const entered = !step.undo && step.node.kind !== PRUNED;
    const holder = entered ? step.node : step.node.parent;
    view.follow(step.undo ? holder : step.node, now);
    showState(element('board'), element('items'), stateAt(search, holder), entered && now > 0);
    element('event').textContent = describeStep(step);
    element('event').className = step.undo ? '' : ['', 'solution', 'pruned'][step.node.kind];
    element('caption').textContent = holder.note;
    element('slider').value = now;
    element('position').value = `step ${now} of ${lastStep}`;
    element('play').textContent = playing === null ? 'Play' : 'Pause';
    element('solution').disabled = !solutions.some((node) => node.step > now);
    element('fold').disabled =
        !view.current.children.length && view.standIn(view.current) === view.current;
    element('fold').textContent = view.standIn(view.current).folded ? 'Unfold' : 'Fold';
    redraw();
}

function onFrame() {
    frameRequested = false;
    if (playing !== null) {
        const gap = 1000 / element('speed').value;
        const due = Math.floor((performance.now() - playing) / gap);
        playing += due * gap;
        now = Math.min(now + due, lastStep);
        playing = now === lastStep ? null : playing;
        (due || playing === null ? show : redraw)();
    }
    view.draw();
}

function redraw() {
    if (!frameRequested) {
        requestAnimationFrame(onFrame);
    }
    frameRequested = true;
}

function goTo(step) {
    now = Math.max(0, Math.min(step, lastStep));
    playing = null;
    show();
}

function visit(node) {
    if (node) {
        goTo(node.step);
    }
}

function sibling(offset) {
    const siblings = view.current.parent ? view.current.parent.children : [];
    return siblings[siblings.indexOf(view.current) + offset];
}

function fold(nodes, folded) {
    nodes.forEach((node) => node.folded = folded && node.children.length > 0);
    view.layOut();
    show();
}

const actions = {
    first : () => goTo(0),
    last : () => goTo(lastStep),
    back : () => goTo(now - 1),
    forward : () => goTo(now + 1),
    up : () => visit(sibling(-1)),
    down : () => visit(sibling(1)),
    solution : () => visit(solutions.find((node) => node.step > now)),
    earlier : () => visit(solutions.filter((node) => node.step < now).pop()),
    play : () => {
        now = playing === null && now === lastStep ? 0 : now;
        playing = playing === null ? performance.now() : null;
        show();
    },
    fold : () => fold([ view.standIn(view.current) ], !view.standIn(view.current).folded),
    unfold : () => fold(search.nodes, false),
    in : () => view.zoomBy(1.5),
    out : () => view.zoomBy(1 / 1.5),
    fit : () => view.fit(),
};

const keys = {
    'Home': 'first',
    'End': 'last',
    'ArrowLeft': 'back',
    'ArrowRight': 'forward',
    'ArrowUp': 'up',
    'ArrowDown': 'down',
    ' ': 'play',
    'n': 'solution',
    'p': 'earlier',
    'f': 'fold',
    'u': 'unfold',
    '+': 'in',
    '=': 'in',
    '-': 'out',
    '0': 'fit',
};

function act(name) {
    actions[name]();
    redraw();
}

function listenToControls() {
    for (const button of document.querySelectorAll('button')) {
        button.addEventListener('click', (event) => {
            act(button.id);
            if (event.detail) {
                button.blur();  // so that Space plays, and does not press this again
            }
        });
    }
    element('slider').max = lastStep;
    element('slider').addEventListener('input', (event) => goTo(Number(event.target.value)));
    document.addEventListener('keydown', (event) => {
        const action = keys[event.key] || keys[event.key.toLowerCase()];
        const taken =
            event.target.matches(event.key === ' ' ? 'select, button, summary' : 'select');
        if (action && !taken && !event.ctrlKey && !event.metaKey && !event.altKey) {
            event.preventDefault();
            act(action);
        }
    });
    window.addEventListener('resize', show);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', show);
}

function listenToPointers(canvas) {
    const pointers = new Map();
    const spotOf = (event) => [event.offsetX, event.offsetY];
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    let travelled = 0;
    canvas.addEventListener('pointerdown', (event) => {
        pointers.set(event.pointerId, spotOf(event));
        canvas.setPointerCapture(event.pointerId);
        travelled = 0;
    });
    canvas.addEventListener('pointermove', (event) => {
        const [from, to] = [pointers.get(event.pointerId), spotOf(event)];
        if (!from) {
            return;
        }
        const other = [...pointers.values()].find((spot) => spot !== from);
        if (other) {
            view.zoomBy(distance(to, other) / Math.max(distance(from, other), 1), other);
        } else {
            view.left += to[0] - from[0];
            view.top += to[1] - from[1];
        }
        travelled += distance(from, to);
        pointers.set(event.pointerId, to);
        redraw();
    });
    for (const name of ['pointerup', 'pointercancel']) {
        canvas.addEventListener(name, (event) => pointers.delete(event.pointerId));
    }
    canvas.addEventListener(
        'click', (event) => travelled < 6 && visit(view.nodeAt(...spotOf(event))));
    canvas.addEventListener('dblclick', (event) => view.nodeAt(...spotOf(event)) && act('fold'));
    canvas.addEventListener('wheel', (event) => {
        event.preventDefault();
        if (event.ctrlKey) {
            view.zoomBy(Math.exp(-event.deltaY / 200), spotOf(event));
        } else {
            view.left -= event.deltaX;
            view.top -= event.deltaY;
        }
        redraw();
    }, {passive: false});
}

// Deep trees get a row for each band of depths.
function fillDepths(body) {
    const band = Math.ceil(view.columns.length / 100);
    const counts = Array.from({length: Math.ceil(view.columns.length / band)}, () => [0, 0]);
    for (const {depth, kind} of search.nodes) {
        counts[Math.floor(depth / band)][kind === PRUNED ? 1 : 0]++;
    }
    counts.forEach(([nodes, refused], index) => {
        const row = body.insertRow();
        const depth = band > 1 ? `${index * band}–${(index + 1) * band - 1}` : index;
        [depth, nodes, refused].forEach((value) => row.insertCell().textContent = value);
        row.insertCell().append(
            Object.assign(document.createElement('meter'), {value: refused / (nodes + refused)}));
    });
}

listenToControls();
listenToPointers(element('tree'));
fillDepths(element('depths'));
show();
