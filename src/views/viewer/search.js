// The recorded search: its nodes, its steps in time, and the state at any node.
// views/tree.h gives the layout of the data.
/* exported BRANCH, SOLUTION, PRUNED, readSearch, stateAt */

const [BRANCH, SOLUTION, PRUNED] = [0, 1, 2];

// A step enters a node or leaves it. A refused choice was never made, so it is not undone.
function listSteps(nodes, whole) {
    const steps = [];
    let here = null;
    const leaveTo = (target) => {
        for (; here !== target; here = here.parent) {
            steps.push({node: here, undo: true});
        }
    };
    for (const node of nodes) {
        leaveTo(node.parent);
        node.step = steps.length;
        steps.push({node, undo: false});
        here = node.kind === PRUNED ? here : node;
    }
    if (whole) {
        leaveTo(nodes[0]);
    }
    return steps;
}

function readSearch({nodes: rows, strings, whole}) {
    const nodes = [];
    for (const row of rows) {
        const parent = nodes[row[0]] || null;
        const node = {
            index: nodes.length,
            parent,
            children: [],
            depth: parent ? parent.depth + 1 : 0,
            kind: row[1],
            name: strings[row[2]],
            note: strings[row[3]],
            change: row.slice(4),
            folded: false,
            size: 1,
            solutions: row[1] === SOLUTION ? 1 : 0,
        };
        if (parent) {
            parent.children.push(node);
        }
        nodes.push(node);
    }
    for (const node of nodes.slice(1).reverse()) {
        node.parent.size += node.size;
        node.parent.solutions += node.solutions;
    }
    return {nodes, strings, whole, steps: listSteps(nodes, whole)};
}

function applyChange(state, change, strings) {
    const [columns, style, size, stepsKept, entries] = change;
    Object.assign(state, {columns, style, changed: []});
    state.entries.length = size;
    let at = 6;
    for (let i = 0; i < entries; i++, at += 5) {
        const [index, label, mark, region, shaded] = change.slice(at, at + 5);
        state.entries[index] = {label: strings[label], mark, region, shaded};
        state.changed.push(index);
    }
    state.line.length = stepsKept;
    change.slice(at).forEach((cell) => state.line.push(cell));
}

function stateAt(search, node) {
    const path = [];
    for (let above = node; above; above = above.parent) {
        path.push(above);
    }
    const state = {columns: 0, style: 0, entries: [], line: [], changed: []};
    for (const step of path.reverse()) {
        if (step.change.length) {
            applyChange(state, step.change, search.strings);
        }
    }
    state.entries = Array.from(state.entries, (entry) => entry || {label: '', mark: 0, region: 0});
    return state;
}
